project(
  'forwarder', 'c',
  license: 'BSD-3-Clause',
  default_options: ['buildtype=release', 'c_std=gnu11', 'warning_level=2'],
)

executable('forwarder', 'forwarder.c', 'recorder.c', dependencies: dependency('libdpdk'))
