vhostd_test_dep = declare_dependency(
  link_with: static_library(
    'vhostd_test', 'fixture.c', 'guest.c', 'wire.c',
    dependencies: [cmocka_dep, testpmd_console_dep, vhost_user_dep],
  ),
  dependencies: [cmocka_dep, testpmd_console_dep, vhost_user_dep],
)
vhostd_test = {
  'env': {'VHOSTD': pktpgo_vhostd.full_path(), 'ADAPTER': pktpgo_testpmd.full_path()},
  'depends': [pktpgo_vhostd, pktpgo_testpmd],
  'timeout': 300,
}

foreach name, extra : {'daemon': [], 'bad_input': [], 'virtio_user': dependency('libpcap')}
  program = executable('test_' + name, 'test_' + name + '.c', dependencies: [vhostd_test_dep, extra])
  test('vhostd ' + name, program, suite: 'vhostd', kwargs: vhostd_test)
endforeach
