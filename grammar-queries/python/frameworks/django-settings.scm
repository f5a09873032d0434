; in: **/*settings*.py **/settings/**/*.py **/config.py **/conf.py
; when: INSTALLED_APPS|MIDDLEWARE|DATABASE|SECRET_KEY|ALLOWED_HOSTS|REST_FRAMEWORK|DEBUG|import \*

((module (expression_statement (assignment left: (identifier) @key) @provides @also))
  (#match? @key "^[A-Z][A-Z0-9_]+$") (#set! channel "setting") (#set! is hook))
((block (expression_statement (assignment left: (identifier) @key) @provides)) (#match? @key "^[A-Z][A-Z0-9_]+$") (#set! channel "setting"))

; Of the middleware, only this decides who reaches a view.
((list (string) @middleware @use) (#match? @middleware "\\.LoginRequiredMiddleware.$") (#set! name "LoginRequiredMiddleware") (#set! property "django-guards"))

; Django imports what a dotted path names, and calls the members that it knows.
((string) @key @requests
  (#set! channel "import") (#set! key "^([a-z_]\\w*(?:\\.\\w+)*)\\.(\\w+)$") (#set! separator ".")
  (#set! file "$1.py" "$1/__init__.py") (#set! edge references) (#set! is hidden)
  (#set! via "$2" "$2.__init__" "$2.__call__" "$2.process_request" "$2.process_response" "$2.process_view" "$2.process_exception"
    "$2.process_template_response" "$2.db_for_read" "$2.db_for_write" "$2.allow_relation" "$2.allow_migrate"
    "$2.authenticate" "$2.authenticate_header" "$2.get_user" "$2.has_perm" "$2.has_module_perms" "$2.get_all_permissions"
    "$2.has_permission" "$2.has_object_permission" "$2.validate" "$2.get_help_text" "$2.password_changed" "$2.ready"))
