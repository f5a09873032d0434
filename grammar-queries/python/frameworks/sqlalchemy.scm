; with: sqlalchemy sqlmodel flask-sqlalchemy
; else: sqlalchemy|sqlmodel|\.filter_by\(|\.query[.(]
; when: relationship\(|\.(filter_by|values|update|model_validate|sqlmodel_update)\(

; A relationship may name its model by a text, and may give that a way back.
((call function: (_) @_relates arguments: (_ . (string) @key @typed)) (#match? @_relates "\\brelationship$") (#set! value "class:{}"))
((assignment left: (identifier) @name right: (call function: (_) @_relates
   arguments: (_ . (_) @of (keyword_argument name: (_) @_back value: [(string) @alias (call arguments: (_ . (string) @alias))])))) @member.field
  (#match? @_relates "\\brelationship$") (#eq? @_back "backref")
  (#set! names "{}") (#set! owner "@of") (#set! value "import:sqlalchemy.orm.collections .InstrumentedList <own> new"))

((call function: (attribute object: (_) @of attribute: (_) @_method) arguments: (_ (keyword_argument name: (_) @key @field)))
  (#eq? @_method "filter_by") (#set! owner "@of model"))
((call function: (attribute object: (_) @of attribute: (_) @_method) arguments: (_ (keyword_argument name: (_) @key @field)))
  (#eq? @_method "values") (#set! owner "@of model") (#set! is write))
((call function: (attribute object: (_) @of attribute: (_) @_method)
   arguments: (_ [(dictionary (pair key: (string) @key @field)) (keyword_argument value: (dictionary (pair key: (string) @key @field)))]))
  (#any-of? @_method "values" "update" "model_validate" "sqlmodel_update") (#set! owner "@of model") (#set! is write))
((call function: (attribute attribute: (_) @_method) arguments: (_ . (dictionary (pair key: (attribute) @pattern @assignment))))
  (#any-of? @_method "values" "update"))
