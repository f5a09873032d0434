; when: (query|mutation)Fn

; TanStack Query runs these for the component or the hook that hands them over.
((call_expression arguments: (arguments (object (pair key: (_) @_key value: (_) @value)))) @requests
  (#match? @_key "^((query|mutation)Fn|on(Success|Error|Settled|Mutate))$") (#set! channel "query") (#set! is hidden))
