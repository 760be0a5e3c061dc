project(
  'pktpgo', 'c',
  version: '0.1.0',
  license: 'BSD-3-Clause',
  meson_version: '>=1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'optimization=3', 'debug=true'],
)

# As a subproject, this is only its two headers, and needs nothing.
pktcpy_dep = declare_dependency(include_directories: 'src/copy')
hooks_dep = declare_dependency(include_directories: 'wrappers/include')
if meson.is_subproject()
  meson.override_dependency('pktcpy', pktcpy_dep)
  meson.override_dependency('pktpgo', hooks_dep)
  subdir_done()
endif

# pktpgo finds its tools beside itself, so they are installed together, and linked from bin.
tools_dir = get_option('libexecdir') / 'pktpgo'
support_dir = get_option('datadir') / 'pktpgo'

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wwrite-strings',
  language: 'c',
)

# pktpgo configures the subject once for each variant, so this part runs no compiler probes.
subject_args = get_option('march') == '' ? [] : ['-march=' + get_option('march')]
subdir('src/copy')
subdir('src/pool')
subdir('src/vhost')
subdir('src/vhost/user')
subdir('src/vhostd')
subdir('workloads/sizes')
subdir('workloads/bench')
subdir('workloads/studies')

# Programs go to the top of the build folder, where commands name them as {build}/NAME.
installed = {'install': get_option('tool'), 'install_dir': tools_dir}
foreach name, recipe : vhostd_programs + bench_programs + study_programs
  extra = name in study_programs ? {} : installed
  set_variable(name.underscorify(), executable(name, kwargs: recipe + extra))
endforeach

if get_option('tool')
  glib_dep = dependency('glib-2.0', version: '>=2.74', include_type: 'system')
  jansson_dep = dependency('jansson')
  pgo_include = include_directories('pgo')
  relative_path = ['realpath', '--canonicalize-missing', '--relative-to']
  subdir('wrappers')
  subdir('pgo')
  subdir('workloads/testpmd')
  foreach name, recipe : driver_programs + wrapper_programs + testpmd_programs
    set_variable(name.underscorify(), executable(name, kwargs: recipe + installed))
  endforeach
  subdir('install')

  alias_target('tools', pktpgo, pktpgo_cc, pktpgo_testpmd, bench_peer)
  cmocka_dep = dependency('cmocka', required: get_option('tests'))
  if cmocka_dep.found()
    subdir('tests')
  endif
endif
