; when: declare (module|global|namespace)|interface (ImportMeta|Window)

; These add to a type that others use.
((ambient_declaration [(statement_block [(interface_declaration) @also (export_statement (interface_declaration) @also)])
                       (_ (statement_block [(interface_declaration) @also (export_statement (interface_declaration) @also)]))])
  (#set! is hook))
((ambient_declaration (statement_block (_ (internal_module body: (_ [(interface_declaration) @also (export_statement (interface_declaration) @also)])))))
  (#set! is hook))
((ambient_declaration (statement_block (internal_module body: (_ [(interface_declaration) @also (export_statement (interface_declaration) @also)]))))
  (#set! is hook))
((program (interface_declaration name: (_) @_name) @also) (#match? @_name "^(ImportMeta(Env)?|Window)$") (#set! is hook))
