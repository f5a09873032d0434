; when: @(Component|Directive|Pipe)\(

; A template sees the members of its component.
((decorator (call_expression function: (_) @_kind arguments: (arguments (object (pair key: (_) @_key value: (_) @key))) @requests))
  (#eq? @_kind "Component") (#eq? @_key "templateUrl") (#set! channel "template") (#set! file "./{}" "{}"))
((decorator (call_expression function: (_) @_kind) @gives) (#eq? @_kind "Component") (#set! is receiver hoisted))
((decorator (call_expression function: (_) @_kind arguments: (arguments (object (pair key: (_) @_key value: [(string) (template_string)] @value))) @template))
  (#eq? @_kind "Component") (#eq? @_key "template") (#set! name "angular"))

((decorator (call_expression function: (_) @_kind arguments: (arguments (object (pair key: (_) @_key value: (_) @key))) @provides))
  (#any-of? @_kind "Component" "Directive") (#eq? @_key "selector") (#set! channel "element") (#set! key "[\\w-]+"))
((decorator (call_expression function: (_) @_kind arguments: (arguments (object (pair key: (_) @_key value: (_) @key))) @provides))
  (#eq? @_kind "Pipe") (#eq? @_key "name") (#set! channel "filter") (#set! via transform))
