#include "grading/execution/sandbox.h"

#include <fcntl.h>

#include <map>
#include <stdexcept>

#include "grading/execution/resource_limits.h"
#include "grading/execution/sandbox_init.h"

namespace grading {
namespace {

constexpr std::array kSystemPaths = {"/bin",  "/etc",       "/home/linuxbrew/.linuxbrew",
                                     "/lib",  "/lib32",     "/lib64",
                                     "/opt",  "/nix/store", "/sbin",
                                     "/snap", "/usr",       "/var/cache/fontconfig"};

enum class MountKind { kBind, kSymlink, kMask };

// Ordered so that a directory precedes its contents. No path passes through a symbolic link.
using Mounts = std::map<fs::path, MountKind>;

// Returns the canonical form of the absolute `path`, and adds to `mounts` each link on the way.
fs::path resolve_symlinks(const fs::path& path, Mounts& mounts) {
  fs::path resolved;
  for (const fs::path& name : path) {
    resolved /= name;
    if (fs::is_symlink(resolved)) {
      mounts[resolved] = MountKind::kSymlink;
      resolve_symlinks(resolved.parent_path() / fs::read_symlink(resolved), mounts);
    }
    resolved = fs::canonical(resolved);
  }
  return resolved;
}

Mounts plan_mounts(const SandboxPolicy& policy) {
  Mounts mounts;
  std::error_code error;
  for (const fs::path& path :
       concat_vectors({Paths(std::from_range, kSystemPaths), policy.readable_paths}))
    if (fs::exists(path, error)) mounts[resolve_symlinks(path, mounts)] = MountKind::kBind;
  for (const fs::path& path : policy.private_paths)
    if (const fs::path canonical_path = fs::canonical(path, error); !error)
      mounts[canonical_path] = MountKind::kMask;
  return mounts;
}

// Whether the nearest of `mounts` above `path` shows the host's files.
bool is_beneath_bind(fs::path path, const Mounts& mounts) {
  while (path.has_relative_path()) {
    path = path.parent_path();
    if (mounts.contains(path)) return mounts.at(path) == MountKind::kBind;
  }
  return false;
}

// Returns bwrap's options for those `mounts` that change what is visible.
Command format_mounts(const Mounts& mounts) {
  Command options;
  for (const auto& [path, kind] : mounts) {
    if (is_beneath_bind(path, mounts) != (kind == MountKind::kMask)) continue;
    if (kind == MountKind::kSymlink) {
      options.append_range(Command{"--symlink", fs::read_symlink(path), path});
    } else if (kind == MountKind::kBind || !fs::is_directory(path)) {
      // The mount allows no devices, so a masked file cannot be opened.
      options.append_range(
          Command{"--ro-bind", kind == MountKind::kBind ? path : "/dev/null", path});
    } else {
      options.append_range(Command{"--size", "4096", "--tmpfs", path});
    }
  }
  return options;
}

}  // namespace

Sandbox::Sandbox(const SandboxPolicy& policy, const fs::path& init_program)
    : init_file_(adopt_descriptor(open(init_program.c_str(), O_RDONLY), "r",
                                  "open " + init_program.string())) {
  const optional<string> bwrap = find_program("bwrap");
  if (!bwrap) throw std::runtime_error("bwrap is not on PATH");
  bwrap_command_ = concat_vectors(
      {{*bwrap},
       split_arguments("--unshare-all --unshare-user --disable-userns --cap-drop ALL "
                       "--die-with-parent --as-pid-1 --proc /proc --dev /dev")});
  for (const char* directory : {"/tmp", "/dev/shm", kSandboxWorkingDirectory})
    bwrap_command_.append_range(Command{"--size", to_string(kMaxDiskBytes), "--tmpfs", directory});
  bwrap_command_.append_range(format_mounts(plan_mounts(policy)));  // some may lie beneath /tmp
}

Command Sandbox::wrap_command(const Command& command, const fs::path& directory, NewFiles new_files,
                              int report_fd) const {
  return concat_vectors(
      {bwrap_command_,
       {new_files == NewFiles::kKept ? "--bind" : "--ro-bind", directory, kSandboxSourceDirectory},
       {"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", kSandboxWorkingDirectory},
       {"--setenv", "HOME", kSandboxWorkingDirectory},
       {"/proc/self/fd/" + to_string(get_init_fd()), kSandboxInitOption, to_string(report_fd)},
       command});
}

}  // namespace grading
