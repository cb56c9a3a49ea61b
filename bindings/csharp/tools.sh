# shellcheck shell=bash
# Sourced from the repository's root: defines `offline`, and prefers the .NET and Mono that
# .ci/checks/csharp installs under target/.

tools=$PWD/target/tools/dotnet
if [ -x "$tools/bin/mono" ]; then
    export DOTNET_ROOT=$tools/lib/dotnet DOTNET_CLI_HOME=$tools/home PATH=$tools/lib/dotnet:$tools/bin:$PATH
fi
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
checks=target/csharp/bin/Checks

# Options for `dotnet`, under which target/csharp/packages is its only source.
mkdir -p target/csharp/packages
offline=(-c Release -v quiet --source "$PWD/target/csharp/packages" --disable-build-servers -p:NuGetAudit=false)
