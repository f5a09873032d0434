; when: Migration|ModelSnapshot|IEntityTypeConfiguration|IDesignTime|Profile\b|Validator<|TagHelper|ViewComponent|Endpoint|ICarterModule|IHostingStartup|Controller|Handler<|Consumer<|IHandleMessages<|Microsoft\.Build|RequestDelegate|IApplicationBuilder

((class_declaration (base_list . (_) @_base)) @also (#eq? @_base "Migration") (#set! is entry))
; A library finds these by scanning the assembly.
((class_declaration (base_list (_) @_base)) @also
  (#match? @_base "^(ModelSnapshot|IEntityTypeConfiguration|IDesignTimeDbContextFactory|Profile|AbstractValidator|TagHelper|ViewComponent|Controller(Base)?|I?Endpoint\\w*|ICarterModule|IHostingStartup|(Tool)?Task)\\b|^I(\\w+Handler|Consumer|HandleMessages)<")
  (#set! is hook))
; The host calls these by name, on a middleware and on a startup class.
((method_declaration name: (_) @_name parameters: (_) @_parameters) @also
  (#any-of? @_name "Invoke" "InvokeAsync" "Configure" "ConfigureServices" "ConfigureContainer")
  (#match? @_parameters "^\\(\\s*(HttpContext|IApplicationBuilder|IServiceCollection|ContainerBuilder) ") (#set! is hook))
