# The studies use these too.
bench_sizes = files('sizes.c')
bench_loop = bench_sizes + files(
  'bench.c', 'driver.c', 'floor.c', 'guest.c', 'options.c', 'own_backend.c', 'stream.c', 'verify.c',
)
bench_sources = bench_loop + files('main.c', 'serve.c', 'train.c')
bench_include = include_directories('.')
bench_programs = {
  'pktpgo-bench': {
    'sources': bench_sources,
    'c_args': subject_args,
    'link_args': ['-pthread', '-ldl'],
    'dependencies': [vhost_dep, hooks_dep, size_list_dep],
  },
}

# The peer is a module, built once with pktpgo itself, so that no variant links or loads DPDK.
bench_peer = []
if get_option('tool') and dpdk_dep.found()
  dpdk_march = 'no -march'
  foreach flag : run_command('pkg-config', '--cflags', 'libdpdk', check: true).stdout().split()
    if flag.startswith('-march=') or flag.startswith('-mcpu=')
      dpdk_march = flag
    endif
  endforeach
  bench_peer += shared_module(
    'librte-vhost-peer', 'peer/front_end.c', 'peer/librte_vhost.c',
    name_prefix: '',
    install: true,
    install_dir: tools_dir / 'workloads/bench',
    c_args: subject_args + dpdk_include_args + ['-DDPDK_MARCH="@0@"'.format(dpdk_march)],
    dependencies: dpdk_dep.partial_dependency(link_args: true, links: true),
  )
endif
