; when: call_command|BaseCommand

((call function: (_) @_call arguments: (argument_list . (_) @key)) @requests
  (#match? @_call "\\bcall_command$") (#set! channel "command") (#set! file "management/commands/{}.py")
  (#set! via Command.handle Command.handle_app_config Command.handle_label) (#set! is optional))
