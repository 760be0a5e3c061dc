size_list_dep = declare_dependency(
  link_with: static_library('size_list', 'size_list.c'),
  include_directories: '.',
)
