; when: \.(delay(_on_commit)?|apply_async(_on_commit)?|si?|send|send_with_options|a?enqueue\w*|schedule|defer(_async)?|kiq|add_(task|job)|send_task)\(|async_task|celery|CELERY|dramatiq|huey

; Celery, Dramatiq, Huey, RQ, Taskiq, Procrastinate and Django's tasks. A plain function has no such members.
((call function: (attribute object: (_) @value attribute: (_) @_queue)) @requests
  (#any-of? @_queue "delay" "delay_on_commit" "apply_async" "apply_async_on_commit" "s" "si")
  (#set! channel "job") (#set! via run) (#set! is hidden))
((call function: (attribute object: (_) @value attribute: (_) @_queue) arguments: (_) @_arguments) @requests
  (#any-of? @_queue "enqueue" "aenqueue" "add_task" "add_job") (#eq? @_arguments "()") (#set! channel "job") (#set! is hidden))
((call function: (attribute object: (_) @value attribute: (_) @_queue) arguments: (argument_list . [(identifier) (attribute)]? @value)) @requests
  (#any-of? @_queue "enqueue" "aenqueue" "add_task" "add_job") (#set! channel "job") (#set! is hidden))
((call function: (attribute object: (_) @value attribute: (_) @_queue)) @requests
  (#any-of? @_queue "send" "send_with_options" "schedule" "defer" "defer_async" "kiq") (#set! channel "job") (#set! is hidden))
((call function: (attribute attribute: (_) @_queue) arguments: (argument_list . (_) . [(identifier) (attribute)] @value)) @requests
  (#any-of? @_queue "enqueue_in" "enqueue_at") (#set! channel "job") (#set! is hidden))
((call function: (_) @_queue arguments: (argument_list . [(identifier) (attribute)] @value)) @requests
  (#match? @_queue "\\b(async_task|django_rq\\.enqueue)$") (#set! channel "job") (#set! is hidden))

; By name: its dotted path, or the one that its decorator gives it.
([(call function: (_) @_send arguments: (argument_list . (string) @key))
  (pair key: (string) @_send value: (string) @key)] @requests
  (#match? @_send "\\b(send_task|signature|async_task|enqueue|enqueue_job)$|^.task.$")
  (#set! channel "job") (#set! key "^(?:(.*)\\.)?([^.]*)$") (#set! file "$1.py" "$1/__init__.py") (#set! via "$2")
  (#set! separator ".") (#set! is optional))
((decorated_definition
   (decorator (call function: (_) @_task arguments: (argument_list (keyword_argument name: (_) @_name value: (_) @key))))
   definition: (function_definition) @provides)
  (#match? @_task "(task|actor)$") (#any-of? @_name "name" "actor_name") (#set! channel "job"))

; A schedule runs these.
((decorated_definition (decorator) @_schedule definition: (function_definition) @also)
  (#match? @_schedule "^@[\\w.]*(periodic_task|scheduled_job|periodic)\\(") (#set! is entry))
