; when: hibiken/asynq|\.(Publish|Subscribe)\(

((call_expression function: (selector_expression field: (_) @_handle) arguments: (_ . (_) @key . (_) @value .)) @provides
  (#any-of? @_handle "HandleFunc" "Handle") (#not-match? @key "/") (#set! channel "job") (#set! via ProcessTask) (#set! is hidden))
((call_expression function: (_) @_make arguments: (_ . (_) @key)) @requests (#eq? @_make "asynq.NewTask") (#set! channel "job"))
((call_expression function: (selector_expression operand: (_) @of field: (_) @_on) arguments: (_ . (_) @key . (_) @value .)) @provides
  (#any-of? @_on "Subscribe" "SubscribeAsync" "SubscribeOnce") (#set! channel "event") (#set! is hidden))
((call_expression function: (selector_expression operand: (_) @of field: (_) @_emit) arguments: (_ . (_) @key)) @requests
  (#eq? @_emit "Publish") (#set! channel "event") (#set! is hidden))
