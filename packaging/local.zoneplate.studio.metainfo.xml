<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.zoneplate.studio</id>
  <name>Zoneplate Studio</name>
  <summary>Turn point clouds and meshes into holograms</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Zoneplate computes holograms of point clouds, meshes and pictures for spatial light modulators, and shows what
      they will look like while you edit them. It uses an NVIDIA GPU where there is one, and otherwise the CPU.
    </p>
    <ul>
      <li>Exact fields, to a tolerance of your choice</li>
      <li>Encodings for phase, amplitude and binary panels, and spot arrays</li>
      <li>Display profiles, calibration and live output to a modulator</li>
      <li>A command line that writes the same files as the studio</li>
    </ul>
  </description>
  <launchable type="desktop-id">zoneplate-studio.desktop</launchable>
  <provides>
    <binary>zoneplate</binary>
    <binary>zoneplate-studio</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.2.0" date="2027-01-02"/>
  </releases>
</component>
