; when: mutations|actions|commit\(|[dD]ispatch|map(Actions|Mutations)|action\.type|reducers|[sS]tore\b|ofType\(

; Vuex. A module's name is taken to be its file's.
([(pair key: (_) @_table value: (object [(method_definition name: (_) @key) (pair key: (_) @key value: [(arrow_function) (function_expression)])] @provides))
  (variable_declarator name: (_) @_table value: (object [(method_definition name: (_) @key) (pair key: (_) @key value: [(arrow_function) (function_expression)])] @provides))]
  (#any-of? @_table "mutations" "actions" "reducers") (#set! channel "store"))
((call_expression function: (_) @_send arguments: (arguments . (string) @key)) @requests
  (#match? @_send "(^|\\b(\\$?store|context|ctx|this)\\.)(commit|dispatch)$")
  (#set! channel "store") (#set! key "^(?:(.*)/)?([^/]*)$") (#set! spelled "$2")
  (#set! file "modules/$1.*" "store/$1.*" "$1/store.*" "$1/actions.*" "$1/index.*")
  (#set! via "actions.$2" "mutations.$2" "default.actions.$2" "default.mutations.$2" "default.$2" "$2") (#set! is nearest hidden))
((call_expression function: (_) @_map arguments: (arguments . (string) @key . (array (string)+ @name))) @requests
  (#any-of? @_map "mapActions" "mapMutations") (#set! channel "store") (#set! file "modules/{}.*" "store/{}.*" "{}/store.*" "{}/actions.*" "{}/index.*")
  (#set! via "actions.{name}" "mutations.{name}" "default.actions.{name}" "default.mutations.{name}" "default.{name}" "{name}") (#set! is nearest hidden))
((call_expression function: (_) @_map arguments: (arguments (array (string)* @key))) @requests
  (#any-of? @_map "mapActions" "mapMutations") (#set! channel "store") (#set! key "([^/]*)$") (#set! spelled "$1")
  (#set! is nearest hidden))

; Pinia's actions, and the reducers of Redux Toolkit, go by their names too.
((call_expression function: (_) @_define arguments: (arguments (_) (_ body: (statement_block
   (return_statement (object (shorthand_property_identifier) @key @value @provides))))))
  (#eq? @_define "defineStore") (#set! channel "store") (#set! is verbatim))
((call_expression function: (member_expression object: (_) @_store property: (_) @key)) @requests
  (#match? @_store "^(this\\.)?[a-z]\\w*Store(\\(\\))?$") (#set! channel "store") (#set! is nearest hidden))
((call_expression function: (_) @_dispatch
   arguments: (arguments . (call_expression function: [(identifier) @key (member_expression property: (_) @key)]))) @requests
  (#match? @_dispatch "\\bdispatch$") (#set! channel "store") (#set! is nearest hidden verbatim))

; Redux's reducers switch on a type, and NgRx's and Redux Toolkit's name the action's creator.
((switch_statement value: (_) @_type body: (switch_body (switch_case value: (_) @key) @provides))
  (#match? @_type "^\\(action\\.type\\)$") (#set! channel "action") (#set! is hidden))
((call_expression function: (_) @_on arguments: (arguments . [(identifier) (member_expression) (string)] @key (_) @value .)) @provides
  (#match? @_on "^(on|takeEvery|takeLatest|takeLeading|\\w+\\.addCase)$") (#set! channel "action"))
((call_expression function: (_) @_of arguments: (arguments (_)* @key)) @provides (#eq? @_of "ofType") (#set! channel "action"))
([(call_expression function: (_) @_dispatch arguments: (arguments . (object (pair key: (_) @_type value: (_) @key))))
  (return_statement (object (pair key: (_) @_type value: (_) @key)))
  (arrow_function body: (parenthesized_expression (object (pair key: (_) @_type value: (_) @key))))] @requests
  (#match? @_dispatch "\\b(dispatch|put)$") (#eq? @_type "type") (#set! channel "action") (#set! is hidden))
((call_expression function: (_) @_dispatch arguments: (arguments . (call_expression function: (_) @key))) @requests
  (#match? @_dispatch "\\b(dispatch|put)$") (#set! channel "action") (#set! is hidden))
