pool_dep = declare_dependency(
  link_with: static_library('pool', 'pool.c', 'ring.c', c_args: subject_args, dependencies: pktcpy_dep),
  include_directories: '.',
  dependencies: pktcpy_dep,
)
