; in: **/rails

; The command that it goes on to load reads these.
((assignment left: (constant) @_name) @also (#any-of? @_name "APP_PATH" "ENGINE_PATH" "ENGINE_ROOT") (#set! is hook))
