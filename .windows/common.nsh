Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
Name "clubledger"
OutFile "${OUT}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "clubledger"
VIAddVersionKey FileDescription "clubledger"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""
