traffic_dep = declare_dependency(
  link_with: static_library(
    'traffic',
    'capture.c', 'csv.c', 'file.c', 'histogram.c', 'list.c', 'number.c', 'pcap.c', 'pcapng.c',
    'show.c', 'table.c',
    dependencies: [glib_dep, jansson_dep, dependency('libpcap')],
  ),
  link_args: '-lm',
  include_directories: pgo_include,
  dependencies: glib_dep,
)
