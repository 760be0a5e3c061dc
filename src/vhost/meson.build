vhost_sources = files(
  'checksum.c', 'dequeue.c', 'device.c', 'enqueue.c', 'fault.c', 'forward.c', 'guest_memory.c',
  'look_ahead.c', 'notify.c',
)
vhost_args = get_option('cold_paths') == 'inlined' ? ['-DVHOST_INLINE_COLD_PATHS'] : []
vhost_args += get_option('look_ahead') ? [] : ['-DVHOST_NO_LOOK_AHEAD']

vhost_lib = static_library(
  'vhost', vhost_sources,
  c_args: subject_args + vhost_args,
  dependencies: [copy_dep, pool_dep],
)
vhost_dep = declare_dependency(
  link_with: vhost_lib,
  include_directories: '.',
  dependencies: pool_dep,
)
