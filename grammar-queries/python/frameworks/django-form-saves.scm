; with: django
; else: django|rest_framework
; when: (?i:form|serializer)\.save\(

; Saving a form stores the fields that it lists, and gives the instance of its model.
((call function: (attribute object: (identifier) @of attribute: (_) @_save)) @typed
  (#match? @of "(?i)(form|serializer)$") (#eq? @_save "save") (#set! value "@of .Meta .model model"))
((call function: (attribute object: (identifier) @value attribute: (_) @_save @operator)) @requests
  (#match? @value "(?i)form$") (#eq? @_save "save") (#set! channel "form") (#set! via "Meta.fields") (#set! is hidden))
; A view is handed the form that it names.
((function_definition name: (_) @_hook parameters: (_ . (_) . (identifier) @typed .)) (#eq? @_hook "form_valid") (#set! value "this .form_class new"))
