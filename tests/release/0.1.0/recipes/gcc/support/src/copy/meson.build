copy_with_rte = get_option('packet_copy') == 'rte_memcpy'
dpdk_dep = dependency('libdpdk', method: 'pkg-config', required: copy_with_rte)

# DPDK's own flags would add its -march, and leave rte_memcpy with fewer instructions than its
# rivals. These are its include paths alone.
dpdk_include_args = []
if dpdk_dep.found()
  foreach flag : run_command('pkg-config', '--cflags-only-I', 'libdpdk', check: true).stdout().split()
    dpdk_include_args += '-isystem' + flag.substring(2)
  endforeach
endif

copy_dep = declare_dependency(
  dependencies: pktcpy_dep,
  compile_args: copy_with_rte ? ['-DPACKET_COPY_RTE'] + dpdk_include_args : [],
)
