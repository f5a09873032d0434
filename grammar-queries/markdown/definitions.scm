; The sections of a document, and the names in their code spans.

(document (section . (atx_heading) . (paragraph) @doc)) @also
(section . (atx_heading (link_title) @name) . (_)? @body) @definition.section
(section . (atx_heading) . (paragraph) @doc) @also
[(inline (link_label) @expr.name) (pipe_table_cell (link_label) @expr.name)]
(link_reference_definition) @ignore
; Text before the first heading is in no section.
(document . (section . [(paragraph) (list) (pipe_table) (block_quote) (html_block)]) @ignore)
