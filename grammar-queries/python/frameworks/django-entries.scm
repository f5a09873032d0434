; in: **/management/commands/[!_]*.py **/migrations/[!_]*.py
; when: class (Command|Migration)\b

((module (class_definition name: (_) @_name) @also) (#any-of? @_name "Command" "Migration") (#set! is entry))
