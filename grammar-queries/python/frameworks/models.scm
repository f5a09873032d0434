; with: django sqlalchemy sqlmodel flask-sqlalchemy
; else: django|sqlalchemy|sqlmodel|\.objects\.|models import|session\.add\(

; The keywords of a model's constructor.
((call function: [(identifier) @_class (attribute attribute: (_) @_class)] @of arguments: (argument_list (keyword_argument name: (_) @key @field)))
  (#match? @_class "^([A-Z]\\w*[a-z]\\w*|cls|model)$") (#not-match? @_class "(Field|ForeignKey|^Column|^When|^Case|Response|Error)$")
  (#set! owner "@of model") (#set! is write))
