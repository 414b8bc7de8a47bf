# A custom kind that uses each thing that a CRD's schema can say.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.zoo.test}
spec:
  group: zoo.test
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: false
      storage: false
      schema: {openAPIV3Schema: {type: object}}
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            metadata: {type: object, properties: {name: {type: string, maxLength: 20}}}
            status: {type: object, required: [phase], properties: {phase: {type: string}}}
            spec:
              type: object
              required: [size, colour]
              x-kubernetes-validations:
                - {rule: "!has(self.least) || self.least <= self.size", message: least must not exceed size}
                - {rule: "!has(self.parts) || self.parts.all(part, part.name != self.colour)", message: no part is named after the colour}
              properties:
                size: {type: integer, minimum: 0, exclusiveMinimum: true, maximum: 100}
                least: {type: integer, multipleOf: 2}
                ratio: {type: number, maximum: 1, exclusiveMaximum: true}
                colour: {type: string, enum: [red, green], default: red}
                code: {type: string, pattern: '^[a-z]{2}-\d+$', minLength: 4, maxLength: 12}
                note: {type: string, nullable: true}
                since: {type: string, format: date-time}
                token: {type: string, format: byte}
                enabled: {type: boolean}
                port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
                tags: {type: array, maxItems: 3, minItems: 1, items: {type: string}, x-kubernetes-list-type: set}
                limits: {type: object, maxProperties: 2, additionalProperties: {type: integer, minimum: 1}}
                extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
                source:
                  type: object
                  properties: {file: {type: string}, url: {type: string}}
                  oneOf: [{required: [file]}, {required: [url]}]
                parts:
                  type: array
                  maxItems: 8
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name, side]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string, maxLength: 20}
                      side: {type: string, default: left}
                      weight:
                        type: integer
                        x-kubernetes-validations: [{rule: self >= 0 && self < 1000}]
