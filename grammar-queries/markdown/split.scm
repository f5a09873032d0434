; The grammar leaves a line's text whole. These find a heading's title, and each code span that is a name or a call.

((atx_heading) @text (#match? @text "^\\s*(?:#+[[:blank:]]+)?([^#\\s].*?)(?:[[:blank:]]+#+)?\\s*(?:\n|$)") (#set! split "link_title"))
([(inline) (pipe_table_cell)] @text
  (#match? @text "(?s)``.*?``|`([A-Za-z_$][\\w$]*(?:(?:\\.|::?|#)[A-Za-z_$][\\w$]*)*[?!]?)(?:\\([^`]*\\))?`|`[^`]*`")
  (#set! split "link_label"))
