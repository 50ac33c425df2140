<?xml version="1.0" encoding="UTF-8"?>
<!-- Formats that the shared database lacks. Projects are plain TOML, and are left to it. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-ply">
    <comment>PLY point cloud or mesh</comment>
    <glob pattern="*.ply"/>
    <magic>
      <match type="string" offset="0" value="ply\n"/>
      <match type="string" offset="0" value="ply\r"/>
    </magic>
  </mime-type>
  <mime-type type="model/x-pcd">
    <comment>Point Cloud Library file</comment>
    <glob pattern="*.pcd"/>
    <magic>
      <match type="string" offset="0" value="# .PCD"/>
    </magic>
  </mime-type>
  <mime-type type="application/vnd.las">
    <comment>LAS lidar survey</comment>
    <glob pattern="*.las"/>
    <magic>
      <match type="string" offset="0" value="LASF"/>
    </magic>
  </mime-type>
  <mime-type type="model/x-draco">
    <comment>Draco point cloud or mesh</comment>
    <glob pattern="*.drc"/>
    <magic>
      <match type="string" offset="0" value="DRACO"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-openholo-field">
    <comment>Openholo complex field</comment>
    <glob pattern="*.ohc"/>
  </mime-type>
</mime-info>
