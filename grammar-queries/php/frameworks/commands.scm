; when: \$signature|Artisan::|[>:]command\(|->(call|artisan)\(|AsCommand|extends Migration|AbstractMigration

((class_declaration body: (_ (property_declaration (property_element name: (_) @_name default_value: (_) @key)))) @provides @also
  (#any-of? @_name "$signature" "$defaultName") (#set! channel "command") (#set! key "^[\\w:-]+") (#set! via handle execute __invoke)
  (#set! is entry))
((class_declaration attributes: (_ (_ (attribute . (_) @_command parameters: (_ . (argument (string) @key)))))) @provides @also
  (#eq? @_command "AsCommand") (#set! channel "command") (#set! via handle execute __invoke) (#set! is entry))
([(scoped_call_expression scope: (_) @_on name: (_) @_run arguments: (_ . (argument [(string) (encapsed_string)] @key)))
  (member_call_expression object: (_) @_on name: (_) @_run arguments: (_ . (argument [(string) (encapsed_string)] @key)))] @requests
  (#any-of? @_on "Artisan" "Schedule" "$schedule" "$this") (#any-of? @_run "call" "callSilently" "queue" "command" "artisan")
  (#set! channel "command") (#set! key "^[\\w:-]+") (#set! is hidden))
((class_declaration (base_clause) @_base) @also (#match? @_base "Migration$") (#set! is entry))
