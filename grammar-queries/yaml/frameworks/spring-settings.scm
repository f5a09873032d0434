; in: **/{application,bootstrap}{.,-*.}{yml,yaml}

((block_mapping_pair value: [(flow_node) (block_node [(block_scalar) (block_sequence)])]) @provides (#set! channel "setting"))
