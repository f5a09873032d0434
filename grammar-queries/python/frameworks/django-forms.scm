; with: django
; else: django|rest_framework
; when: \bmodel *=

; A form fills the fields that it lists, and a serializer at least reads them.
((class_definition superclasses: (_) @_bases body: (_ (class_definition name: (_) @_meta body: (_
   (_ (assignment left: (_) @_model right: (_) @of))
   (_ (assignment left: (_) @_fields right: [(list (string) @key @field) (tuple (string) @key @field)]))))))
  (#match? @_bases "ModelForm") (#eq? @_meta "Meta") (#eq? @_model "model") (#eq? @_fields "fields") (#set! owner "@of model") (#set! is write))
((class_definition name: (_) @_meta body: (_
   (_ (assignment left: (_) @_model right: (_) @of))
   (_ (assignment left: (_) @_fields right: [(list (string) @key @field) (tuple (string) @key @field)]))))
  (#eq? @_meta "Meta") (#eq? @_model "model") (#any-of? @_fields "fields" "read_only_fields") (#set! owner "@of model"))

; A view gets an instance of its model.
((call function: (attribute object: (identifier) @_self attribute: (_) @_get)) @typed
  (#eq? @_self "self") (#eq? @_get "get_object") (#set! value "this .model model") (#set! is optional))
