<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.tuff_editor.Tuff</id>
  <name>Tuff</name>
  <summary>Sculpt, paint, generate and export voxel models</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>The Tuff authors</developer_name>
  <description>
    <p>Tuff is a voxel editor for artists and game developers, with no fixed size and any number of colours.</p>
    <ul>
      <li>Turn sprites and sprite sheets into models that follow their pictures</li>
      <li>Generate caves and layered worlds, and walk in them</li>
      <li>Open and write the files of MagicaVoxel, Minecraft, Qubicle, VoxEdit, Goxel and Voxlap</li>
      <li>Export closed meshes with colliders for game engines, whole or breakable</li>
      <li>Get unsaved work back after a crash</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.tuff_editor.Tuff.desktop</launchable>
  <provides>
    <binary>tuff</binary>
    <binary>tuff-cli</binary>
    <mediatype>application/x-tuff</mediatype>
    <mediatype>model/x-magicavoxel</mediatype>
    <mediatype>model/x-pvox</mediatype>
    <mediatype>model/x-goxel</mediatype>
    <mediatype>model/x-qubicle</mediatype>
    <mediatype>model/x-minecraft-build</mediatype>
    <mediatype>model/x-voxedit</mediatype>
    <mediatype>model/x-voxlap-map</mediatype>
    <mediatype>model/x-voxlap-sprite</mediatype>
    <mediatype>model/x-build-voxels</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@PROJECT_VERSION@" date="@TUFF_DATE@"/>
  </releases>
</component>
