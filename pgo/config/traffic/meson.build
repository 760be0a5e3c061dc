traffic_dep = declare_dependency(
  link_with: static_library(
    'traffic',
    'capture.c', 'csv.c', 'file.c', 'histogram.c', 'show.c', 'table.c',
    dependencies: [
      base_dep, size_list_dep, dependency('libpcap'), cc.find_library('csv', has_headers: 'csv.h'),
    ],
  ),
  dependencies: base_dep,
)
