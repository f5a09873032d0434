; A format string prints the constant that it names, as in `"{LIMIT:>4}"`. Any other name there is a local.

((token_tree [(string_literal (string_content) @text) (raw_string_literal (string_content) @text)])
  (#match? @text "\\{\\{|\\{([A-Z][A-Z0-9_]+)[:}]") (#set! split "identifier"))
