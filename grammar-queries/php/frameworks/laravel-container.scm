; with: laravel/framework illuminate/support
; else: Illuminate\\|getFacadeAccessor|\$(this->)?app->|\bapp\(
; when: getFacadeAccessor|(->|App::)(bind|singleton|scoped|instance|alias|make)\(|\b(app|resolve)\([^)]

; A facade forwards to the class that its accessor names, or to what the container has under that name.
((method_declaration name: (_) @_accessor body: (_ (return_statement (_) @key))) @member.field
  (#eq? @_accessor "getFacadeAccessor") (#set! names "__forward__") (#set! value "provided:container"))
((method_declaration name: (_) @_accessor) @also (#eq? @_accessor "getFacadeAccessor") (#set! is hook))
((function_call_expression function: (name) @_get arguments: (_ . (argument (_) @key))) @typed
  (#any-of? @_get "app" "resolve") (#set! value "provided:container"))
([(member_call_expression object: (_) @_app name: (_) @_get arguments: (_ . (argument (_) @key)))
  (scoped_call_expression scope: (_) @_app name: (_) @_get arguments: (_ . (argument (_) @key)))] @typed
  (#match? @_app "(?i)\\bapp(\\(\\))?$") (#eq? @_get "make") (#set! value "provided:container"))

((_ name: (name) @_bind arguments: (_ . (argument (_) @key) . (argument [
    (arrow_function body: (_) @value) (anonymous_function body: (_ (return_statement (_) @value))) (class_constant_access_expression) @value
    (object_creation_expression) @value]))) @provides
  (#any-of? @_bind "bind" "singleton" "scoped" "instance") (#not-match? @key "::class$") (#set! channel "container") (#set! is optional))
((member_call_expression name: (_) @_alias arguments: (_ . (argument (class_constant_access_expression) @value) . (argument (string) @key))) @provides
  (#eq? @_alias "alias") (#set! channel "container") (#set! is optional))
