<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tuff">
    <comment>Tuff voxel document</comment>
    <icon name="org.tuff_editor.Tuff"/>
    <glob pattern="*.tuff"/>
    <magic><match type="string" offset="0" value="TUFF\r\n\x1a\n"/></magic>
  </mime-type>
  <mime-type type="model/x-magicavoxel">
    <comment>MagicaVoxel scene</comment>
    <glob pattern="*.vox"/>
    <magic><match type="string" offset="0" value="VOX\x20"/></magic>
  </mime-type>
  <mime-type type="model/x-pvox">
    <comment>PVOX chunks</comment>
    <glob pattern="*.pvox"/>
    <magic><match type="string" offset="0" value="PVOX"/></magic>
  </mime-type>
  <mime-type type="model/x-goxel">
    <comment>Goxel scene</comment>
    <glob pattern="*.gox"/>
    <magic><match type="string" offset="0" value="GOX\x20"/></magic>
  </mime-type>
  <mime-type type="model/x-qubicle">
    <comment>Qubicle model</comment>
    <glob pattern="*.qb"/>
    <glob pattern="*.qbt"/>
    <glob pattern="*.qbcl"/>
    <glob pattern="*.qef"/>
  </mime-type>
  <mime-type type="model/x-minecraft-build">
    <comment>Minecraft schematic</comment>
    <glob pattern="*.schem"/>
    <glob pattern="*.schematic"/>
    <glob pattern="*.litematic"/>
    <glob pattern="*.mcstructure"/>
  </mime-type>
  <mime-type type="model/x-voxedit">
    <comment>VoxEdit model or rig</comment>
    <glob pattern="*.vxm"/>
    <glob pattern="*.vxr"/>
  </mime-type>
  <mime-type type="model/x-voxlap-map">
    <comment>Voxlap or Ace of Spades map</comment>
    <glob pattern="*.vxl"/>
  </mime-type>
  <mime-type type="model/x-voxlap-sprite">
    <comment>Voxlap sprite</comment>
    <glob pattern="*.kv6"/>
    <magic><match type="string" offset="0" value="Kvxl"/></magic>
  </mime-type>
  <mime-type type="model/x-build-voxels">
    <comment>Build engine model</comment>
    <glob pattern="*.kvx"/>
  </mime-type>
</mime-info>
