pool_lib = static_library('pool', 'pool.c', 'ring.c', c_args: subject_args, dependencies: pktcpy_dep)
pool_dep = declare_dependency(
  link_with: pool_lib,
  include_directories: '.',
  dependencies: pktcpy_dep,
)
