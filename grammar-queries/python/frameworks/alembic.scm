; when: down_revision

((module (function_definition name: (_) @_name) @also) (#match? @_name "^(up|down)grade") (#set! is entry))
