; when: \bLibrary\(\)|template_(filter|global|test)|\.(filters|globals|tests)(\[|\.update)|context_processor

; A filter, a tag or a global goes by the name that its decorator gives it, or else by its own.
((decorated_definition
   (decorator (call function: (_) @_register arguments: [(argument_list . (string) @key) (argument_list (keyword_argument name: (_) @_name value: (string) @key))]))
   definition: (_ name: (_) @provides))
  (#match? @_register "\\.(filter|(app_)?template_(filter|test))$") (#eq? @_name "name") (#set! channel "filter"))
((decorated_definition (decorator) @_register definition: (_ name: (_) @key @provides))
  (#match? @_register "^@[\\w.]+\\.(filter|(app_)?template_(filter|test))\\b") (#set! channel "filter"))
((decorated_definition
   (decorator (call function: (_) @_register arguments: (argument_list (keyword_argument name: (_) @_name value: (string) @key))))
   definition: (_ name: (_) @provides))
  (#match? @_register "\\.(\\w+_)?tag$") (#eq? @_name "name") (#set! channel "tag"))
; The function of a plain `tag` only parses it, and does not run when the template does.
((decorated_definition (decorator) @_register definition: (_ name: (_) @also)) (#match? @_register "^@[\\w.]+\\.tag\\b") (#set! edge references))
((decorated_definition (decorator (call function: (_) @_register arguments: (argument_list . (string) @key))) definition: (_ name: (_) @provides))
  (#match? @_register "\\.tag$") (#set! channel "tag"))
((decorated_definition (decorator) @_register definition: (_ name: (_) @key @provides)) (#match? @_register "^@[\\w.]+\\.(\\w+_)?tag\\b") (#set! channel "tag"))
((decorated_definition (decorator (call function: (_) @_register arguments: (argument_list . (string) @key))) definition: (_ name: (_) @provides))
  (#match? @_register "template_global$") (#set! channel "helper"))
((decorated_definition (decorator) @_register definition: (_ name: (_) @key @provides)) (#match? @_register "template_global\\b") (#set! channel "helper"))

((call function: (_) @_register arguments: [(argument_list . (string) @key . (identifier) @value) (argument_list . (_) @value . (string) @key)]) @provides
  (#match? @_register "^register\\.filter$|add_(app_)?template_(filter|test)$") (#set! channel "filter"))
((call function: (_) @_register arguments: (argument_list . (identifier) @key @value .)) @provides
  (#match? @_register "^register\\.filter$|add_(app_)?template_(filter|test)$") (#set! channel "filter") (#set! is verbatim optional))
((call function: (_) @_register arguments: (argument_list . (string) @key . (_) @value)) @provides (#eq? @_register "register.tag")
  (#set! channel "tag") (#set! edge references))
((call function: (_) @_register arguments: (argument_list . (_) @value . (string) @key)) @provides
  (#match? @_register "add_(app_)?template_global$") (#set! channel "helper"))

; Jinja's tables.
([(assignment left: (subscript value: (_) @_table subscript: (string) @key) right: (_) @value) @provides
  (call function: (attribute object: (_) @_table) arguments: (argument_list (keyword_argument name: (_) @key value: (_) @value) @provides))
  (call function: (attribute object: (_) @_table) arguments: (argument_list (dictionary (pair key: (string) @key value: (_) @value) @provides)))]
  (#match? @_table "\\.(filters|tests)$") (#set! channel "filter"))
([(assignment left: (subscript value: (_) @_table subscript: (string) @key) right: (_) @value) @provides
  (call function: (attribute object: (_) @_table) arguments: (argument_list (keyword_argument name: (_) @key value: (_) @value) @provides))
  (call function: (attribute object: (_) @_table) arguments: (argument_list (dictionary (pair key: (string) @key value: (_) @value) @provides)))]
  (#match? @_table "\\.globals$") (#set! channel "helper"))
((decorated_definition (decorator) @_register
   definition: (_ body: (_ (return_statement [(dictionary (pair key: (string) @key value: (_) @value) @provides)
                                              (call arguments: (argument_list (keyword_argument name: (_) @key value: (_) @value) @provides))]))))
  (#match? @_register "context_processor") (#set! channel "helper"))
