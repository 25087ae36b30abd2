#include "grading/execution/sandbox.h"

#include <stdexcept>

#ifdef __linux__

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>

#include "grading/execution/system_call_filter.h"
#include "grading/util/system_error.h"

namespace grading {
namespace {

using Access = std::uint64_t;

// Debian 12's headers lack these rights and the last field of the ruleset's attributes.
constexpr Access kRefer = 1 << 13;        // from ABI 2
constexpr Access kTruncate = 1 << 14;     // from ABI 3
constexpr Access kScopeSignals = 1 << 1;  // from ABI 6

struct RulesetAttributes {
  Access handled_access_fs;
  Access handled_access_net;  // unused: the system call filter denies every socket
  Access scoped;
};

constexpr Access kReadFile = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
constexpr Access kReadTree = kReadFile | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr Access kUseDevice = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE;
constexpr Access kMakeDevice = LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK;

constexpr std::array kSystemPaths = {"/bin",
                                     "/etc",
                                     "/lib",
                                     "/lib32",
                                     "/lib64",
                                     "/opt",
                                     "/proc",
                                     "/nix/store",
                                     "/sbin",
                                     "/snap",
                                     "/sys",
                                     "/usr",
                                     "/var/cache/fontconfig"};
constexpr std::array kDevices = {"/dev/null",   "/dev/full",    "/dev/zero",
                                 "/dev/random", "/dev/urandom", "/dev/tty"};

long get_landlock_abi() {
  return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

// Returns every file access right that this kernel restricts.
Access get_handled_access() {
  const long abi = get_landlock_abi();
  return (kRefer - 1) | (abi >= 2 ? kRefer : 0) | (abi >= 3 ? kTruncate : 0);
}

File create_ruleset() {
  const RulesetAttributes attributes = {.handled_access_fs = get_handled_access(),
                                        .handled_access_net = 0,
                                        .scoped = get_landlock_abi() >= 6 ? kScopeSignals : 0};
  const long fd = syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0);
  return adopt_descriptor(static_cast<int>(fd), "r", "create the sandbox");
}

// Grants `access` to `path` and to everything beneath it. A missing `path` needs no rule.
void add_rule(const File& ruleset, const fs::path& path, Access access) {
  const int fd = open(path.c_str(), O_PATH | O_CLOEXEC);
  if (fd == -1) return;
  const landlock_path_beneath_attr rule = {.allowed_access = access, .parent_fd = fd};
  const long result =
      syscall(SYS_landlock_add_rule, get_descriptor(ruleset), LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  close(fd);
  check_system_call(result == 0, "add " + path.string() + " to the sandbox");
}

// Landlock has no deny rules. So a directory with a private path beneath it can only be listed, and
// each of its other entries gets a rule. All paths are canonical.
void allow_reading(const File& ruleset, const fs::path& path, const Paths& private_paths) {
  if (ranges::contains(private_paths, path)) return;
  const auto is_beneath_path = [&](const fs::path& other) {
    return other.native().starts_with((path / "").native());
  };
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(path, ignored);
  if (fs::is_regular_file(status)) add_rule(ruleset, path, kReadFile);
  if (!fs::is_directory(status)) return;  // the target of a symbolic link has its own rule
  if (ranges::none_of(private_paths, is_beneath_path)) {
    add_rule(ruleset, path, kReadTree);
    return;
  }
  add_rule(ruleset, path, LANDLOCK_ACCESS_FS_READ_DIR);
  for (const fs::path& entry : try_list_directory(path))
    allow_reading(ruleset, entry, private_paths);
}

// Returns the canonical forms of those `paths` that exist.
Paths canonicalise_paths(const Paths& paths) {
  Paths canonical_paths;
  for (const fs::path& path : paths) {
    std::error_code error;
    const fs::path canonical_path = fs::canonical(path, error);
    if (!error) append_unique(canonical_paths, canonical_path);
  }
  return canonical_paths;
}

// Otherwise a program of root's could bypass file rules, as through /proc/kcore.
void drop_capabilities() {
  __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3, .pid = 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> no_capabilities{};
  check_system_call(syscall(SYS_capset, &header, no_capabilities.data()) == 0 &&
                        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0,
                    "drop privileges");
}

void close_inherited_descriptors() {
  check_system_call(close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC) == 0,
                    "close the inherited descriptors");
}

}  // namespace

void require_sandbox_support() { check_system_call(get_landlock_abi() > 0, "use Landlock"); }

Paths find_private_system_paths() {
  Paths paths;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(
           "/etc", fs::directory_options::skip_permission_denied, error))
    if ((entry.symlink_status(error).permissions() & fs::perms::others_read) == fs::perms::none)
      paths.push_back(entry);
  return paths;
}

Sandbox::Sandbox(const SandboxPolicy& policy, const fs::path& working_directory)
    : ruleset_(create_ruleset()) {
  const Paths system_paths = canonicalise_paths(Paths(std::from_range, kSystemPaths));
  Paths private_paths = canonicalise_paths(policy.private_paths);
  std::erase_if(private_paths,
                [&](const fs::path& path) { return ranges::contains(system_paths, path); });
  for (const fs::path& path :
       canonicalise_paths(concat_vectors({system_paths, policy.readable_paths})))
    allow_reading(ruleset_, path, private_paths);
  for (const char* device : kDevices) add_rule(ruleset_, device, kUseDevice);
  add_rule(ruleset_, working_directory, get_handled_access() & ~kMakeDevice);
}

void Sandbox::confine_process() const {
  add_rule(ruleset_, "/proc/self/fd/1", kUseDevice);  // for programs that open /dev/stdin
  close_inherited_descriptors();
  drop_capabilities();
  check_system_call(syscall(SYS_landlock_restrict_self, get_descriptor(ruleset_), 0) == 0,
                    "enter the sandbox");
  install_system_call_filter();
}

}  // namespace grading

#else

namespace grading {

void require_sandbox_support() { throw std::runtime_error("only Linux has Landlock"); }

Paths find_private_system_paths() { return {}; }

Sandbox::Sandbox(const SandboxPolicy& /*policy*/, const fs::path& /*working_directory*/)
    : ruleset_(nullptr, std::fclose) {}

void Sandbox::confine_process() const { require_sandbox_support(); }

}  // namespace grading

#endif
