#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# Usage: make-image.sh
# Writes a guest's vmlinuz and initrd into the current folder. The kernel is Debian's cloud kernel,
# which is downloaded once into the user's cache and never installed. Exits 77 if it cannot be had.
set -euo pipefail

cache=${XDG_CACHE_HOME:-$HOME/.cache}/pktpgo/guest-kernel
modules=(virtio_ring virtio virtio_pci_modern_dev virtio_pci_legacy_dev virtio_pci failover
    net_failover virtio_net)

skip() {
    echo "skipped: $1"
    exit 77
}

fetch_kernel() (
    package=$(apt-cache depends linux-image-cloud-amd64 | awk '/Depends:/ { print $2; exit }')
    mkdir -p "$(dirname "$cache")"
    work=$(mktemp -d "$cache.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    cd "$work"
    apt-get download -qq "$package" ||
        skip "cannot download linux-image-cloud-amd64; run apt-get update"
    mkdir kernel
    dpkg-deb --fsys-tarfile ./*.deb |
        tar -x -C kernel --wildcards --transform 's,.*/,,;s,vmlinuz.*,vmlinuz,' \
            '*/vmlinuz*' '*/virtio*.ko*' '*failover.ko*'
    mv -T kernel "$cache" || [ -f "$cache/vmlinuz" ]
)

[ "$(uname -m)" = x86_64 ] || skip "the guest runs this machine's busybox, and is made for x86-64"
for program in qemu-system-x86_64 busybox apt-get; do
    command -v $program >/dev/null || skip "$program is not installed"
done
busybox=$(command -v busybox)
if ldd "$busybox" >/dev/null 2>&1; then
    skip "busybox is linked dynamically; install busybox-static"
fi
[ -f "$cache/vmlinuz" ] || fetch_kernel

mkdir -p root/{bin,dev,modules,proc,sys}
cp "$busybox" root/bin/busybox
install "$(dirname "$0")/init" root/init
for i in "${!modules[@]}"; do
    cp "$cache/${modules[i]}".ko* "root/modules/$i.ko" # numbered in the order of loading
done
(cd root && find . | "$busybox" cpio -o -H newc) >initrd
ln -sf "$cache/vmlinuz" vmlinuz
