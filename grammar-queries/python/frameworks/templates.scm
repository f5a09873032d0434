; when: \b(render(_to_string|_to_response|_template)?|(get|select|stream)_template|TemplateResponse|inclusion_tag)\(|template(_name)? *= *["']|(List|Detail|Create|Update|Delete)View\b

; The templates that Django, Flask, Starlette and Jinja render.
((call function: (_) @_render arguments: (argument_list . (_) @_request . [(string) (identifier) (attribute) (conditional_expression) (list)] @key)) @requests
  (#match? @_render "(^|\\.)(render|TemplateResponse)$") (#match? @_request "(^|\\.)(request|req|_)$")
  (#set! channel "template") (#set! file "templates/{}" "jinja2/{}" "{}"))
((call function: (_) @_render arguments: (argument_list . [(string) (identifier) (conditional_expression) (list)] @key)) @requests
  (#match? @_render "(^|\\.)(render_(to_string|to_response|template)|(get|select|stream)_template|(Simple)?TemplateResponse|inclusion_tag)$")
  (#not-eq? @key "request") (#set! channel "template") (#set! file "templates/{}" "jinja2/{}" "{}"))
((call function: (_) @_render arguments: (argument_list . (string) @key)) @requests
  (#match? @_render "(^|\\.)render$") (#match? @key "^.[\\w/.-]+\\.\\w+.$") (#set! channel "template") (#set! file "templates/{}" "{}") (#set! is optional))
((call function: (_) @_render arguments: (argument_list (keyword_argument name: (_) @_name value: (string) @key))) @requests
  (#match? @_render "TemplateResponse$") (#any-of? @_name "name" "template") (#set! channel "template") (#set! file "templates/{}" "{}"))
((keyword_argument name: (_) @_name value: (string) @key) @requests
  (#match? @_name "template_name$") (#set! channel "template") (#set! file "templates/{}" "jinja2/{}" "{}"))
((expression_statement (assignment left: (_) @_name right: (string) @key)) @requests
  (#match? @_name "^(self\\.\\w*template(_name)?|\\w*template_name|\\w+_template)$") (#match? @key "^.[\\w/.-]+\\.\\w+.$")
  (#set! channel "template") (#set! file "templates/{}" "jinja2/{}" "{}"))

; A generic view that names no template has one that is named after its model.
((class_definition superclasses: (_) @_bases body: (_ (expression_statement (assignment left: (_) @_name right: (identifier) @key)) @requests) @_body)
  (#match? @_bases "ListView\\b") (#eq? @_name "model") (#not-match? @_body "template_name")
  (#set! channel "template") (#set! file "{lower}_list.html") (#set! is verbatim hidden))
((class_definition superclasses: (_) @_bases body: (_ (expression_statement (assignment left: (_) @_name right: (identifier) @key)) @requests) @_body)
  (#match? @_bases "DetailView\\b") (#eq? @_name "model") (#not-match? @_body "template_name")
  (#set! channel "template") (#set! file "{lower}_detail.html") (#set! is verbatim hidden))
((class_definition superclasses: (_) @_bases body: (_ (expression_statement (assignment left: (_) @_name right: (identifier) @key)) @requests) @_body)
  (#match? @_bases "(Create|Update)View\\b") (#eq? @_name "model") (#not-match? @_body "template_name")
  (#set! channel "template") (#set! file "{lower}_form.html") (#set! is verbatim hidden))
((class_definition superclasses: (_) @_bases body: (_ (expression_statement (assignment left: (_) @_name right: (identifier) @key)) @requests) @_body)
  (#match? @_bases "DeleteView\\b") (#eq? @_name "model") (#not-match? @_body "template_name")
  (#set! channel "template") (#set! file "{lower}_confirm_delete.html") (#set! is verbatim hidden))

; What they are given: in the call, in a variable that it names, or anywhere in a view's class.
((call function: (_) @_render arguments: (argument_list [(dictionary (pair key: (string) @key value: (_) @value) @gives)
                                                         (keyword_argument value: (dictionary (pair key: (string) @key value: (_) @value) @gives))]))
  (#match? @_render "(?i)render|template|as_view"))
((call function: [(attribute object: (identifier) @of) (_)] @_render arguments: (argument_list (keyword_argument name: (_) @key value: (_) @value) @gives))
  (#match? @_render "(render|render_async|_template|\\.update)$"))
((call function: (attribute object: (identifier) @of attribute: (_) @_add) arguments: (argument_list . (dictionary (pair key: (string) @key value: (_) @value) @gives)))
  (#any-of? @_add "update" "render") (#set! is hoisted))
((assignment left: (identifier) @of right: (dictionary (pair key: (string) @key value: (_) @value) @gives)) (#set! is hoisted))
((assignment left: (subscript value: (identifier) @of subscript: (string) @key) right: (_) @value) @gives (#set! is hoisted))
((decorated_definition (decorator) @_tag definition: (_ body: (_ (return_statement (dictionary (pair key: (string) @key value: (_) @value) @gives)))))
  (#match? @_tag "inclusion_tag") (#set! is hoisted))
((function_definition name: (_) @_name body: (_ (return_statement (dictionary (pair key: (string) @key value: (_) @value) @gives))))
  (#match? @_name "context") (#set! is hoisted))
((class_definition name: (_) @gives superclasses: (_) @_bases) (#match? @_bases "View\\b") (#set! name "view") (#set! is receiver hoisted))
((class_definition body: (_ (expression_statement (assignment left: (_) @_name right: (_) @type)) @gives))
  (#eq? @_name "form_class") (#set! name "form") (#set! is hoisted))
((class_definition superclasses: (_) @_bases body: (_ (expression_statement (assignment left: (_) @_name right: (_) @type)) @gives))
  (#match? @_bases "(Detail|Update|Delete)View\\b") (#eq? @_name "model") (#set! name "object") (#set! is hoisted))
((class_definition superclasses: (_) @_bases
   body: (_ (expression_statement (assignment left: (_) @_model right: (_) @type))
            (expression_statement (assignment left: (_) @_name right: (string) @key)) @gives))
  (#match? @_bases "(Detail|Update|Delete)View\\b") (#eq? @_model "model") (#eq? @_name "context_object_name") (#set! is hoisted))
((class_definition superclasses: (_) @_bases body: (_ (expression_statement (assignment left: (_) @_name right: (_) @type)) @gives))
  (#match? @_bases "ListView\\b") (#eq? @_name "model") (#set! name "object_list") (#set! is hoisted rest))
((class_definition superclasses: (_) @_bases
   body: (_ (expression_statement (assignment left: (_) @_model right: (_) @type))
            (expression_statement (assignment left: (_) @_name right: (string) @key)) @gives))
  (#match? @_bases "ListView\\b") (#eq? @_model "model") (#eq? @_name "context_object_name") (#set! is hoisted rest))
