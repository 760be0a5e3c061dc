vhost_user_sources = files('endpoint.c', 'mapping.c', 'message.c', 'session.c', 'vhost_user.c')

# No packet passes through this code, and every variant compiles it: -O1 is quicker.
vhost_user_lib = static_library(
  'vhost_user', vhost_user_sources,
  c_args: subject_args,
  dependencies: vhost_dep,
  override_options: ['optimization=1'],
)
vhost_user_dep = declare_dependency(
  link_with: vhost_user_lib,
  include_directories: '.',
  dependencies: vhost_dep,
)
