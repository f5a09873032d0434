; when: [Qq]ueue|new Worker|[Aa]genda|@(Cron|Interval|Timeout)\(|@nestjs/cqrs|[Bb]us\.(execute|publish)

; BullMQ and Bull: a queue reads as its name.
((new_expression constructor: (_) @_queue arguments: (arguments . (_) @item)) @text (#any-of? @_queue "Queue" "Bull"))
((new_expression constructor: (_) @_worker arguments: (arguments . (_) @key . [(identifier) (member_expression) (arrow_function) (function_expression)] @value)) @provides
  (#eq? @_worker "Worker") (#set! channel "queue"))
((call_expression function: (member_expression object: (_) @key property: (_) @_process) arguments: (arguments . (number)? . [(identifier) (member_expression) (arrow_function) (function_expression)] @value .)) @provides
  (#eq? @_process "process") (#match? @key "(?i)queue") (#set! channel "queue"))
((call_expression function: (member_expression object: (_) @key property: (_) @_add)) @requests
  (#any-of? @_add "add" "addBulk") (#match? @key "(?i)queue") (#set! channel "queue") (#set! is hidden))

; Jobs by their own name, also Agenda's.
((call_expression function: (_) @_define arguments: (arguments . (string) @key (_) @value .)) @provides
  (#match? @_define "(?i)queue\\.process$|agenda\\.define$") (#set! channel "job"))
((class_body
   decorator: (decorator (call_expression function: (_) @_process arguments: (arguments . (_) @key)))
   (decorator)*
   . (method_definition) @provides)
  (#eq? @_process "Process") (#set! channel "job"))
((call_expression function: (_) @_add arguments: (arguments . (_) @key)) @requests
  (#match? @_add "(?i)queue\\.add$|agenda\\.now$") (#set! channel "job") (#set! is hidden))
((call_expression function: (_) @_every arguments: (arguments . (_) . (_) @key)) @requests
  (#match? @_every "(?i)agenda\\.(every|schedule)$") (#set! channel "job") (#set! is optional))

; NestJS: commands, queries and events by their class, and schedules.
([(export_statement decorator: (decorator (call_expression function: (_) @_handles arguments: (arguments (_)* @key))) declaration: (class_declaration) @provides)
  (class_declaration decorator: (decorator (call_expression function: (_) @_handles arguments: (arguments (_)* @key)))) @provides]
  (#any-of? @_handles "CommandHandler" "QueryHandler" "EventsHandler") (#set! channel "message") (#set! via execute handle))
((call_expression function: (_) @_send arguments: (arguments . (_) @key)) @requests
  (#match? @_send "[Bb]us\\.(execute|publish)$") (#set! channel "message") (#set! is optional))
((class_body decorator: (decorator (call_expression function: (_) @_schedule)) (decorator)* . (method_definition) @also)
  (#any-of? @_schedule "Cron" "Interval" "Timeout") (#set! is entry))
