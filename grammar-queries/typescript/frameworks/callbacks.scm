; when: \.(subscribe|ajax)\(\s*\{|\btap\(\s*\{

; An observer's functions, and those in the options of a request, run for the code that hands them over.
((call_expression function: [(member_expression property: (_) @_takes) (identifier) @_takes]
   arguments: (arguments . (object (pair key: (_) @_key value: (_) @value)))) @requests
  (#any-of? @_takes "subscribe" "tap" "ajax") (#any-of? @_key "next" "error" "complete" "success" "beforeSend")
  (#set! channel "callback") (#set! is hidden))
