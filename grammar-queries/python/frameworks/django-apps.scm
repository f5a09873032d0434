; in: **/__init__.py
; when: default_app_config

((assignment left: (identifier) @_name) @also (#eq? @_name "default_app_config") (#set! is hook))
