# shellcheck shell=bash
# Sourced from the repository's root: installs .NET and Mono under target/, and defines `build`.

tools=$PWD/target/tools/dotnet
# SDK 8 is the last that builds for .NET Standard 2.1 without downloading a package.
[ -x "$tools/bin/mono" ] || micromamba create -q -y -p "$tools" -c conda-forge dotnet-sdk=8 mono >/dev/null
export DOTNET_ROOT=$tools/lib/dotnet DOTNET_CLI_HOME=$tools/home PATH=$tools/lib/dotnet:$PATH
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
mono=$tools/bin/mono
checks=target/csharp/bin/Checks

# build VERB PROJECT [OPTION...]: runs `dotnet VERB`, with target/csharp/packages as its only source.
build() {
    mkdir -p target/csharp/packages
    dotnet "$@" -c Release -v quiet --source "$PWD/target/csharp/packages" --disable-build-servers -p:NuGetAudit=false
}
