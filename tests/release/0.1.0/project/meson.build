project('pinned', 'c')
add_project_arguments('-DGREETING="@0@"'.format(get_option('greeting')), language: 'c')
if get_option('quoted')
  add_project_arguments('-DQUOTED', language: 'c')
endif
executable('app', 'app.c', 'fast/forward.c', include_directories: 'fast')
foreach name : ['extra', 'spare']
  executable(name, 'empty.c')
endforeach
