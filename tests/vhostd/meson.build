vhostd_test_dep = declare_dependency(
  link_with: static_library(
    'vhostd_test', 'fixture.c', 'guest.c', 'wire.c',
    dependencies: [cmocka_dep, testpmd_console_dep, vhost_user_dep],
  ),
  dependencies: [cmocka_dep, testpmd_console_dep, vhost_user_dep],
)
vhostd_test = {
  'env': {
    'VHOSTD': pktpgo_vhostd.full_path(),
    'ADAPTER': pktpgo_testpmd.full_path(),
    'PKTPGO': pktpgo.full_path(),
  },
  'depends': [pktpgo_vhostd, pktpgo_testpmd, pktpgo, pktpgo_cc],
  'timeout': 600,
}

foreach name, extra : {'daemon': [], 'bad_input': [], 'virtio_user': dependency('libpcap')}
  program = executable('test_' + name, 'test_' + name + '.c', dependencies: [vhostd_test_dep, extra])
  test('vhostd ' + name, program, suite: 'vhostd', kwargs: vhostd_test)
endforeach

test(
  'vhostd linux', executable('test_linux', 'test_linux.c', dependencies: vhostd_test_dep),
  args: meson.current_source_dir() / 'linux/make-image.sh',
  suite: ['vhostd', 'once'],
  kwargs: vhostd_test,
)

# The script builds the fuzzer with Clang; this target shows its source to the linters.
static_library('fuzz_messages', 'fuzz_messages.c', dependencies: vhost_user_dep)
test(
  'vhostd fuzz', find_program('fuzz.sh'),
  args: [meson.current_build_dir() / 'fuzz', '-seed=1', '-runs=10000'],
  suite: ['vhostd', 'once'],
  timeout: 300,
)

test('vhostd adapter', find_program('adapter.sh'), suite: ['vhostd', 'sanitized'], kwargs: vhostd_test)
test('vhostd example', find_program('example.sh'), suite: ['vhostd', 'once'], kwargs: vhostd_test)
