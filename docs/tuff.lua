---@meta
-- Tuff's Lua API, for the Lua language server. It is the output of `tuff-cli list lua`.

---@class Vec
---@field x number
---@field y number
---@field z number
---@operator add(Vec|number): Vec
---@operator sub(Vec|number): Vec
---@operator mul(Vec|number): Vec
---@operator div(Vec|number): Vec
---@operator idiv(Vec|number): Vec
---@operator unm: Vec

---@param x? number
---@param y? number
---@param z? number
---@return Vec
function Vec(x, y, z) end

---@alias Point Vec|number[]
---@alias Colour integer|string
---@alias Noise fun(x: number, y?: number, z?: number): number
---@alias VoxelLoop fun(): integer, integer, integer, integer, integer
---@alias Density fun(x: number, y: number, z: number): number|boolean
---@alias Colouring fun(x: number, y: number, z: number): Colour

---@class LayerInfo
---@field id integer
---@field name string
---@field kind "voxels"|"group"|"flipbook"|"link"
---@field visible boolean
---@field locked boolean
---@field editable boolean
---@field voxel_size number
---@field position Vec

---@class Pose
---@field position Vec
---@field rotation Vec
---@field scale Vec

---@class Matrix
---@field x Vec
---@field y Vec
---@field z Vec
---@field origin Vec

---@class Clip
---@field name string
---@field length number
---@field rate integer
---@field looping "loop"|"once"|"ping-pong"
---@field events { name: string, time: number }[]

---@alias Channel "position"|"rotation"|"scale"|"visible"|"frame"|"pin"|"target"

---@class Key
---@field time number
---@field value Vec|number|boolean
---@field interpolation "step"|"linear"|"eased"|"bezier"
---@field slope_in? Vec
---@field slope_out? Vec

---@class Entry
---@field id integer
---@field name string
---@field colour integer
---@field roughness number
---@field metalness number
---@field emission number
---@field glow_power number
---@field transparency number
---@field refraction number
---@field absorption number
---@field cloud number
---@field liquid boolean

---@class Start
---@field position Vec
---@field facing Vec
---@field player_width number
---@field player_height number

---@class Marker
---@field layer Layer
---@field position Vec
---@field facing Vec

---@class Parameter
---@field name string
---@field type "flag"|"integer"|"number"|"text"|"choice"|"colour"|"point"|"points"|"numbers"|"seed"|"colours"|"vector"
---@field default? any
---@field help? string
---@field min? number
---@field max? number
---@field slider_max? number
---@field unit? string
---@field choices? string[]

---@class Declaration
---@field name string
---@field title? string
---@field help? string
---@field parameters? Parameter[]

---@class OperationDeclaration: Declaration
---@field run fun(layer: Layer, options: table): nil, string?

---@class Site
---@field size Vec
---@field voxel_size number
---@field seed integer

---@class GeneratorDeclaration: Declaration
---@field defaults? table
---@field build fun(site: Site, options: table): Density, Colouring?

---@class BrushDeclaration: Declaration
---@field size? integer
---@field contains fun(x: number, y: number, z: number, options: table): boolean|number

---@class FormatDeclaration: Declaration
---@field extension string
---@field keeps? table<"layers"|"hidden_layers"|"groups"|"frames"|"materials"|"clips", boolean>
---@field read_parameters? Parameter[]
---@field read? fun(bytes: string, document: Document, options: table): nil, string?
---@field write? fun(document: Document, options: table): string?, string?

---Files, colours, noise, and what plugins declare.
tuff = {}

---A document of one empty layer, apart from the one that is open.
---@return Document document
function tuff.new_document() end

---Reads a model of any format.
---@param path string
---@param options? table
---@return Document document
function tuff.open(path, options) end

---Lets the user choose a file that the script may then read. Nil if they cancel. On the command line it is the next `--read`.
---@return string? path
function tuff.ask_to_read() end

---The same for a file to write, and `--write`.
---@param suggestion? string
---@return string? path
function tuff.ask_to_write(suggestion) end

---All of a file.
---@param path string
---@return string bytes
function tuff.read_file(path) end

---Replaces a file, in one step.
---@param path string
---@param bytes string
function tuff.write_file(path, bytes) end

---The names of the files in a folder, sorted.
---@param folder string
---@return string[] names
function tuff.files_in(folder) end

---The content of a text file as UTF-8 with line feeds, however it was saved.
---@param bytes string
---@return string text
function tuff.text(bytes) end

---A colour from channels of 0 to 255.
---@param red number
---@param green number
---@param blue number
---@return integer colour
function tuff.rgb(red, green, blue) end

---The reverse.
---@param colour Colour
---@return integer red
---@return integer green
---@return integer blue
function tuff.channels(colour) end

---The colour that share of the way, from 0 to 1.
---@param from Colour
---@param to Colour
---@param share number
---@return integer colour
function tuff.mix(from, to, share) end

---Darker below 1, and lighter above.
---@param colour Colour
---@param factor number
---@return integer colour
function tuff.shade(colour, factor) end

---A function of x, y and z that gives smooth noise from about -1 to 1, with hills about 1 apart. It is 0 where all three are whole.
---@param seed? integer
---@return Noise noise
function tuff.noise(seed) end

---A random number from 0 up to 1 that depends only on these whole numbers, such as a cell, and on the seed.
---@param ... number
---@return number random
function tuff.hash(...) end

---Moves the progress bar, from 0 to 1.
---@param share number
function tuff.progress(share) end

---Tuff's version.
---@return string version
function tuff.version() end

---In a plugin, [declares an operation](scripting.md#an-operation).
---@param declaration OperationDeclaration
function tuff.operation(declaration) end

---In a plugin, [declares a generator](scripting.md#a-generator).
---@param declaration GeneratorDeclaration
function tuff.generator(declaration) end

---In a plugin, [declares a brush shape](scripting.md#a-brush-shape).
---@param declaration BrushDeclaration
function tuff.brush(declaration) end

---In a plugin, [declares a file format](scripting.md#a-file-format).
---@param declaration FormatDeclaration
function tuff.format(declaration) end

---Layers, a palette and a selection. The global `document` is the one that the script works on.
---@class Document
local document = {}

---The top layer of that name, or nil. With no name, the active layer.
---@param name? string
---@return Layer? layer
function document:layer(name) end

---All layers, those in groups too, top first.
---@return Layer[] layers
function document:layers() end

---Adds a layer above the active one and in its grid, and makes it active. It replaces the one empty layer of a new document.
---@param name? string
---@return Layer layer
function document:add_layer(name) end

---A copy of the visible layers as one, in the world's grid.
---@return Layer layer
function document:merged() end

---The palette's entries, in the order in which they are shown.
---@return Entry[] entries
function document:palette() end

---A table of an entry's `id`, `name`, `colour`, `roughness`, `metalness`, `emission`, `glow_power`, `transparency`, `refraction`, `absorption`, `cloud` and `liquid`. `tuff.operations.set_palette_entry` changes it.
---@param material integer
---@return Entry entry
function document:entry(material) end

---The light, ground, lens and film, under the names that `tuff.operations.set_stage` takes.
---@return table settings
function document:stage() end

---The saved cameras, each as `tuff.operations.save_camera` takes it.
---@return table[] cameras
function document:cameras() end

---The corner cells of the box around the selection, or nil.
---@return Vec? lowest
---@return Vec? highest
function document:selection() end

---Whether a cell is selected.
---@param x number
---@param y number
---@param z number
---@return boolean selected
function document:is_selected(x, y, z) end

---Selects these cells and no others. They mask every layer until the script ends, and then belong to the active one. `tuff.operations` has more ways to select.
---@param cells Point[]
function document:select(cells) end

---A document of its own, which costs no time or memory until one of the two changes.
---@return Document copy
function document:copy() end

---Writes the format that the extension names, and returns what the file could not keep.
---@param path string
---@param options? table
---@return string[] losses
function document:save(path, options) end

---A table for each clip, of its `name`, `length` in seconds, `rate`, `looping` and `events`. Each event has a `name` and a `time`.
---@return Clip[] clips
function document:clips() end

---A copy with no clips, whose layers are posed as a clip shows them after that many seconds. The clip's name may be left out if there is only one.
---@param time number
---@param clip? string
---@return Document posed
function document:at(time, clip) end

---Where a player begins, or nil: a table of the feet's `position`, the direction `facing`, `player_width` and `player_height`. Lengths are in metres of the world.
---@return Start? start
function document:start() end

---The visible markers, each as a table of its `layer`, its `position` in metres of the world, and the direction `facing`. `tuff.operations.add_marker` adds one.
---@return Marker[] markers
function document:markers() end

---What it takes to build the visible Minecraft blocks, the commonest first: each item's `name`, `count` and `stacks`. `tuff.operations.to_blocks` converts a model, and the drawing operations take a `block`.
---@return table[] items
function document:blocks() end

---A layer of a document. Cells are in its own grid, and a hidden or locked one cannot be changed.
---@class Layer
local layer = {}

---The voxel in a cell, or nil for air.
---@param x number
---@param y number
---@param z number
---@return integer? colour
---@return integer? material
function layer:get(x, y, z) end

---Sets a cell. The material is the document's default if left out, and the colour that of the material. With neither, it erases.
---@param x number
---@param y number
---@param z number
---@param colour? Colour
---@param material? integer
function layer:set(x, y, z, colour, material) end

---The same for a box, with both corners included. Its time hardly grows with the box.
---@param corner Point
---@param opposite Point
---@param colour? Colour
---@param material? integer
function layer:fill(corner, opposite, colour, material) end

---A box of up to 256³ cells as a list, x fastest, then y. Each is 0 for air, or `material << 24 | colour`.
---@param corner Point
---@param opposite Point
---@return integer[] voxels
function layer:read(corner, opposite) end

---Sets a box from such a list.
---@param corner Point
---@param opposite Point
---@param voxels integer[]
function layer:write(corner, opposite, voxels) end

---For a loop over x, y, z, colour and material of every voxel, as they were when the loop began.
---@return VoxelLoop loop
function layer:voxels() end

---The same for the voxels that have a face to the air, and the opaque ones that have a face to glass or water.
---@return VoxelLoop loop
function layer:surface() end

---The highest voxel of a column, or nil.
---@param x number
---@param z number
---@return integer? y
function layer:top(x, z) end

---How many voxels it has.
---@return integer voxels
function layer:count() end

---The corner cells of the box around its voxels, or nil.
---@return Vec? lowest
---@return Vec? highest
function layer:bounds() end

---Its name. `tuff.operations.set_layer` changes it.
---@return string name
function layer:name() end

---A table of its `id`, `name`, `kind`, `visible`, `locked`, `editable`, `voxel_size` in metres, and the `position` of its grid.
---@return LayerInfo info
function layer:info() end

---A table of its `position` in voxels, `rotation` in degrees and `scale`, about its pivot and relative to its parent. `tuff.operations.pose` takes such a table to change it.
---@return Pose pose
function layer:pose() end

---Its group or other parent, or nil at the top level. `tuff.operations.set_parent` changes it.
---@return Layer? parent
function layer:parent() end

---The layers that have it as their parent, top first.
---@return Layer[] layers
function layer:children() end

---Its keys in a clip, by channel. Each has a `time`, an `interpolation`, a `value` as `tuff.operations.set_key` takes it, and perhaps `slope_in` and `slope_out`.
---@param clip? string
---@return table<Channel keys
---@return ey[]> Key[]>
function layer:keys(clip) end

---Which bone of a rig it is, whatever its name, or nil.
---@return string? bone
function layer:bone() end

---Its pose after that many seconds of a clip, with pinned limbs bent.
---@param time number
---@param clip? string
---@return Pose pose
function layer:pose_at(time, clip) end

---Where its grid lies in the world, at rest or at a time of a clip. A point `p` of the grid is at `origin + x * p.x + y * p.y + z * p.z`, in metres.
---@param time? number
---@param clip? string
---@return Matrix matrix
function layer:matrix(time, clip) end

---Its properties for a game, by name. `tuff.operations.set_property` changes them.
---@return table properties
function layer:properties() end

---For scripts that were written for the Polyphase engine.
world = {}

---Adds an empty layer of 32³ cells to the document.
---@param kind "Voxel3D"
---@return Voxel3D node
function world:SpawnNode(kind) end

---Polyphase's node: a layer with bounds, and cells from 0 that hold ids. An id is a palette entry, and 0 is air.
---@class Voxel3D
local node = {}

---Sets a cell. Outside the bounds it does nothing.
---@param x number
---@param y number
---@param z number
---@param id integer
function node:SetVoxel(x, y, z, id) end

---A cell's id. Outside the bounds it is 0.
---@param x number
---@param y number
---@param z number
---@return integer id
function node:GetVoxel(x, y, z) end

---Sets every cell.
---@param id integer
function node:Fill(id) end

---Sets a box, with both corners included, as far as it lies in the bounds.
---@param x0 number
---@param y0 number
---@param z0 number
---@param x1 number
---@param y1 number
---@param z1 number
---@param id integer
function node:FillRegion(x0, y0, z0, x1, y1, z1, id) end

---Whether a voxel has really changed since the last `RebuildMesh`.
---@return boolean dirty
function node:IsDirty() end

---Makes it dirty.
function node:MarkDirty() end

---Makes it clean. Tuff shows the voxels when the script ends, with or without this.
function node:RebuildMesh() end

---The size of its bounds.
---@return Vec size
function node:GetDimensions() end

---Changes the bounds, and clears every cell.
---@param size Point
function node:SetDimensions(size) end

---Moves the layer, in its voxels.
---@param position Point
function node:SetPosition(position) end

---The node as a layer, for the rest of this API.
---@return Layer layer
function node:layer() end

---@type Document
_G.document = document

tuff.operations, tuff.generators, tuff.formats = {}, {}, {}
tuff.formats.tuff = { extension = ".tuff" }
tuff.formats.magicavoxel_vox = { extension = ".vox" }
tuff.formats.pvox = { extension = ".pvox" }
tuff.formats.sponge_schem = { extension = ".schem" }
tuff.formats.litematic = { extension = ".litematic" }
tuff.formats.minecraft_structure = { extension = ".nbt" }
tuff.formats.minecraft_data_pack = { extension = ".zip" }
tuff.formats.bedrock_structure = { extension = ".mcstructure" }
tuff.formats.mcedit_schematic = { extension = ".schematic" }
tuff.formats.minecraft_region = { extension = ".mca" }
tuff.formats.minecraft_world = { extension = ".dat" }
tuff.formats.voxedit_vxm = { extension = ".vxm" }
tuff.formats.voxedit_vxr = { extension = ".vxr" }
tuff.formats.vengi = { extension = ".vengi" }
tuff.formats.binvox = { extension = ".binvox" }
tuff.formats.qubicle_qbt = { extension = ".qbt" }
tuff.formats.qubicle_qbcl = { extension = ".qbcl" }
tuff.formats.qubicle_qef = { extension = ".qef" }
tuff.formats.goxel_gox = { extension = ".gox" }
tuff.formats.kv6 = { extension = ".kv6" }
tuff.formats.kvx = { extension = ".kvx" }
tuff.formats.slab6_vox = { extension = ".vox" }
tuff.formats.qubicle_qb = { extension = ".qb" }
tuff.formats.voxel3d = { extension = ".voxel3d" }
tuff.formats.glb = { extension = ".glb" }
tuff.formats.gltf = { extension = ".gltf" }
tuff.formats.fbx = { extension = ".fbx" }
tuff.formats.obj = { extension = ".obj" }
tuff.formats.ply = { extension = ".ply" }
tuff.formats.stl = { extension = ".stl" }
tuff.formats.breakable_glb = { extension = ".glb" }
tuff.formats.breakable_gltf = { extension = ".gltf" }
tuff.formats.breakable_fbx = { extension = ".fbx" }
tuff.formats.png_slices = { extension = ".png" }
tuff.formats.sprite_sheet = { extension = ".png" }
tuff.formats.voxlap_vxl = { extension = ".vxl" }
tuff.formats.aos_vxl = { extension = ".vxl" }
tuff.formats.text = { extension = ".txt" }

---@class tuff.operations.brush.options
---@field points Point[] The cells that the brush's centre visits
---@field connect? boolean Join the points with straight lines
---@field pressures? number[] A pen's pressure at each point, from 0 to 1
---@field pressure? "size"|"strength"|"off" What a pen's pressure sets
---@field shape? "cube"|"sphere" The brush's shape
---@field size? integer The brush's width
---@field softness? number How much of the brush fades out when it recolours
---@field mode? "add"|"erase"|"paint"|"lighten"|"darken" Fill empty cells, remove voxels, or recolour voxels
---@field material_only? boolean When painting, give voxels the material and keep their colours
---@field material? integer Palette entry; the document's default if left out
---@field colour? Colour Colour; the palette entry's if left out
---@field block? string A Minecraft block in place of those two, such as oak_stairs[facing=east]
---@field opacity? number How strongly voxels are recoloured
---@field jitter? number How much the colour varies from voxel to voxel
---@field mirror_x? boolean Repeat in a mirror across X
---@field mirror_y? boolean Repeat in a mirror across Y
---@field mirror_z? boolean Repeat in a mirror across Z
---@field mirror_planes? Point A point of the layer that the mirrors pass through, in half voxels

---Drags a cube or a sphere through a list of cells.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.brush.options
---@return Layer? result
function tuff.operations.brush(target, options) end

---@class tuff.operations.line.options
---@field start Point The first cell
---@field end_ Point The last cell
---@field shape? "cube"|"sphere" The brush's shape
---@field size? integer The brush's width
---@field softness? number How much of the brush fades out when it recolours
---@field mode? "add"|"erase"|"paint"|"lighten"|"darken" Fill empty cells, remove voxels, or recolour voxels
---@field material_only? boolean When painting, give voxels the material and keep their colours
---@field material? integer Palette entry; the document's default if left out
---@field colour? Colour Colour; the palette entry's if left out
---@field block? string A Minecraft block in place of those two, such as oak_stairs[facing=east]
---@field opacity? number How strongly voxels are recoloured
---@field jitter? number How much the colour varies from voxel to voxel
---@field mirror_x? boolean Repeat in a mirror across X
---@field mirror_y? boolean Repeat in a mirror across Y
---@field mirror_z? boolean Repeat in a mirror across Z
---@field mirror_planes? Point A point of the layer that the mirrors pass through, in half voxels

---Draws a straight line.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.line.options
---@return Layer? result
function tuff.operations.line(target, options) end

---@class tuff.operations.smooth.options
---@field points Point[] The cells that the brush's centre visits
---@field connect? boolean Join the points with straight lines
---@field pressures? number[] A pen's pressure at each point, from 0 to 1
---@field pressure? "size"|"strength"|"off" What a pen's pressure sets
---@field radius? integer The brush's radius
---@field strength? number How deep one stroke goes
---@field mirror_x? boolean Repeat in a mirror across X
---@field mirror_y? boolean Repeat in a mirror across Y
---@field mirror_z? boolean Repeat in a mirror across Z
---@field mirror_planes? Point A point of the layer that the mirrors pass through, in half voxels

---Wears down bumps and fills dents along a stroke.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.smooth.options
---@return Layer? result
function tuff.operations.smooth(target, options) end

---@class tuff.operations.inflate.options
---@field points Point[] The cells that the brush's centre visits
---@field connect? boolean Join the points with straight lines
---@field pressures? number[] A pen's pressure at each point, from 0 to 1
---@field pressure? "size"|"strength"|"off" What a pen's pressure sets
---@field radius? integer The brush's radius
---@field strength? number How deep one stroke goes
---@field mirror_x? boolean Repeat in a mirror across X
---@field mirror_y? boolean Repeat in a mirror across Y
---@field mirror_z? boolean Repeat in a mirror across Z
---@field mirror_planes? Point A point of the layer that the mirrors pass through, in half voxels

---Swells the surface along a stroke.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.inflate.options
---@return Layer? result
function tuff.operations.inflate(target, options) end

---@class tuff.operations.erode.options
---@field points Point[] The cells that the brush's centre visits
---@field connect? boolean Join the points with straight lines
---@field pressures? number[] A pen's pressure at each point, from 0 to 1
---@field pressure? "size"|"strength"|"off" What a pen's pressure sets
---@field radius? integer The brush's radius
---@field strength? number How deep one stroke goes
---@field mirror_x? boolean Repeat in a mirror across X
---@field mirror_y? boolean Repeat in a mirror across Y
---@field mirror_z? boolean Repeat in a mirror across Z
---@field mirror_planes? Point A point of the layer that the mirrors pass through, in half voxels

---Wears the surface away along a stroke.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.erode.options
---@return Layer? result
function tuff.operations.erode(target, options) end

---@class tuff.operations.flatten.options
---@field points Point[] The cells that the brush's centre visits
---@field connect? boolean Join the points with straight lines
---@field pressures? number[] A pen's pressure at each point, from 0 to 1
---@field pressure? "size"|"strength"|"off" What a pen's pressure sets
---@field radius? integer The brush's radius
---@field strength? number How deep one stroke goes
---@field normal? Point The side of the first point whose plane is flattened to
---@field mirror_x? boolean Repeat in a mirror across X
---@field mirror_y? boolean Repeat in a mirror across Y
---@field mirror_z? boolean Repeat in a mirror across Z
---@field mirror_planes? Point A point of the layer that the mirrors pass through, in half voxels

---Levels the surface along a stroke to the plane where it starts.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.flatten.options
---@return Layer? result
function tuff.operations.flatten(target, options) end

---@class tuff.operations.box.options
---@field start Point One corner cell of the box around it
---@field end_ Point The opposite corner cell
---@field hollow? boolean Only its shell
---@field thickness? integer Of the shell
---@field mode? "add"|"erase"|"paint"|"lighten"|"darken" Fill empty cells, remove voxels, or recolour voxels
---@field material_only? boolean When painting, give voxels the material and keep their colours
---@field material? integer Palette entry; the document's default if left out
---@field colour? Colour Colour; the palette entry's if left out
---@field block? string A Minecraft block in place of those two, such as oak_stairs[facing=east]
---@field opacity? number How strongly voxels are recoloured
---@field jitter? number How much the colour varies from voxel to voxel
---@field mirror_x? boolean Repeat in a mirror across X
---@field mirror_y? boolean Repeat in a mirror across Y
---@field mirror_z? boolean Repeat in a mirror across Z
---@field mirror_planes? Point A point of the layer that the mirrors pass through, in half voxels

---Draws a box.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.box.options
---@return Layer? result
function tuff.operations.box(target, options) end

---@class tuff.operations.ellipsoid.options
---@field start Point One corner cell of the box around it
---@field end_ Point The opposite corner cell
---@field hollow? boolean Only its shell
---@field thickness? integer Of the shell
---@field mode? "add"|"erase"|"paint"|"lighten"|"darken" Fill empty cells, remove voxels, or recolour voxels
---@field material_only? boolean When painting, give voxels the material and keep their colours
---@field material? integer Palette entry; the document's default if left out
---@field colour? Colour Colour; the palette entry's if left out
---@field block? string A Minecraft block in place of those two, such as oak_stairs[facing=east]
---@field opacity? number How strongly voxels are recoloured
---@field jitter? number How much the colour varies from voxel to voxel
---@field mirror_x? boolean Repeat in a mirror across X
---@field mirror_y? boolean Repeat in a mirror across Y
---@field mirror_z? boolean Repeat in a mirror across Z
---@field mirror_planes? Point A point of the layer that the mirrors pass through, in half voxels

---Draws an ellipsoid.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.ellipsoid.options
---@return Layer? result
function tuff.operations.ellipsoid(target, options) end

---@class tuff.operations.cylinder.options
---@field start Point One corner cell of the box around it
---@field end_ Point The opposite corner cell
---@field axis? "x"|"y"|"z" Along which it stands, with its base at the start
---@field hollow? boolean Only its shell
---@field thickness? integer Of the shell
---@field mode? "add"|"erase"|"paint"|"lighten"|"darken" Fill empty cells, remove voxels, or recolour voxels
---@field material_only? boolean When painting, give voxels the material and keep their colours
---@field material? integer Palette entry; the document's default if left out
---@field colour? Colour Colour; the palette entry's if left out
---@field block? string A Minecraft block in place of those two, such as oak_stairs[facing=east]
---@field opacity? number How strongly voxels are recoloured
---@field jitter? number How much the colour varies from voxel to voxel
---@field mirror_x? boolean Repeat in a mirror across X
---@field mirror_y? boolean Repeat in a mirror across Y
---@field mirror_z? boolean Repeat in a mirror across Z
---@field mirror_planes? Point A point of the layer that the mirrors pass through, in half voxels

---Draws a cylinder.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.cylinder.options
---@return Layer? result
function tuff.operations.cylinder(target, options) end

---@class tuff.operations.cone.options
---@field start Point One corner cell of the box around it
---@field end_ Point The opposite corner cell
---@field axis? "x"|"y"|"z" Along which it stands, with its base at the start
---@field hollow? boolean Only its shell
---@field thickness? integer Of the shell
---@field mode? "add"|"erase"|"paint"|"lighten"|"darken" Fill empty cells, remove voxels, or recolour voxels
---@field material_only? boolean When painting, give voxels the material and keep their colours
---@field material? integer Palette entry; the document's default if left out
---@field colour? Colour Colour; the palette entry's if left out
---@field block? string A Minecraft block in place of those two, such as oak_stairs[facing=east]
---@field opacity? number How strongly voxels are recoloured
---@field jitter? number How much the colour varies from voxel to voxel
---@field mirror_x? boolean Repeat in a mirror across X
---@field mirror_y? boolean Repeat in a mirror across Y
---@field mirror_z? boolean Repeat in a mirror across Z
---@field mirror_planes? Point A point of the layer that the mirrors pass through, in half voxels

---Draws a cone.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.cone.options
---@return Layer? result
function tuff.operations.cone(target, options) end

---@class tuff.operations.stamp.options
---@field cell Point Where the middle of its resting side goes
---@field normal? Point Which way it extends from there
---@field turns? integer Quarter turns about Y
---@field mode? "add"|"erase"|"paint"|"lighten"|"darken" Fill empty cells, remove voxels, or recolour voxels
---@field mirror_x? boolean Repeat in a mirror across X
---@field mirror_y? boolean Repeat in a mirror across Y
---@field mirror_z? boolean Repeat in a mirror across Z
---@field mirror_planes? Point A point of the layer that the mirrors pass through, in half voxels
---@field source? Document|string

---Draws with another model.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.stamp.options
---@return Layer? result
function tuff.operations.stamp(target, options) end

---@class tuff.operations.curve.options
---@field points Point[] The cells that the curve runs through
---@field profile? "round"|"square"|"flat" Its cross-section. A flat one is a level strip
---@field size? integer Its width
---@field end_size? integer Its width at the last point, for a branch that tapers; 0 keeps the width
---@field hollow? boolean A pipe with open ends
---@field thickness? integer Of a pipe's wall, or of a flat strip
---@field smooth? boolean Curve through the points; otherwise go straight between them
---@field closed? boolean Join the last point to the first
---@field mode? "add"|"erase"|"paint"|"lighten"|"darken" Fill empty cells, remove voxels, or recolour voxels
---@field material_only? boolean When painting, give voxels the material and keep their colours
---@field material? integer Palette entry; the document's default if left out
---@field colour? Colour Colour; the palette entry's if left out
---@field block? string A Minecraft block in place of those two, such as oak_stairs[facing=east]
---@field opacity? number How strongly voxels are recoloured
---@field jitter? number How much the colour varies from voxel to voxel
---@field mirror_x? boolean Repeat in a mirror across X
---@field mirror_y? boolean Repeat in a mirror across Y
---@field mirror_z? boolean Repeat in a mirror across Z
---@field mirror_planes? Point A point of the layer that the mirrors pass through, in half voxels

---Draws a tube or a flat road along a curve through a list of cells.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.curve.options
---@return Layer? result
function tuff.operations.curve(target, options) end

---@class tuff.operations.face.options
---@field cell Point A voxel of the face
---@field normal? Point Which way the face looks
---@field depth? integer How far it goes
---@field match? "shape"|"colour" Go by shape alone, or stop where the colour changes
---@field keep_colours? boolean Pull out the face's own colours
---@field mode? "add"|"erase"|"paint"|"lighten"|"darken" Fill empty cells, remove voxels, or recolour voxels
---@field material_only? boolean When painting, give voxels the material and keep their colours
---@field material? integer Palette entry; the document's default if left out
---@field colour? Colour Colour; the palette entry's if left out
---@field block? string A Minecraft block in place of those two, such as oak_stairs[facing=east]
---@field opacity? number How strongly voxels are recoloured
---@field jitter? number How much the colour varies from voxel to voxel
---@field mirror_x? boolean Repeat in a mirror across X
---@field mirror_y? boolean Repeat in a mirror across Y
---@field mirror_z? boolean Repeat in a mirror across Z
---@field mirror_planes? Point A point of the layer that the mirrors pass through, in half voxels

---Pulls out (add), pushes in (erase) or paints a connected flat face.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.face.options
---@return Layer? result
function tuff.operations.face(target, options) end

---@class tuff.operations.fill.options
---@field cell Point Where it starts
---@field match? "shape"|"colour" Go by shape alone, or stop where the colour changes
---@field tolerance? number How different a colour may look and still match
---@field connected? boolean Only voxels that are joined to the first
---@field mode? "add"|"erase"|"paint"|"lighten"|"darken" Fill empty cells, remove voxels, or recolour voxels
---@field material_only? boolean When painting, give voxels the material and keep their colours
---@field material? integer Palette entry; the document's default if left out
---@field colour? Colour Colour; the palette entry's if left out
---@field block? string A Minecraft block in place of those two, such as oak_stairs[facing=east]
---@field opacity? number How strongly voxels are recoloured
---@field jitter? number How much the colour varies from voxel to voxel
---@field mirror_x? boolean Repeat in a mirror across X
---@field mirror_y? boolean Repeat in a mirror across Y
---@field mirror_z? boolean Repeat in a mirror across Z
---@field mirror_planes? Point A point of the layer that the mirrors pass through, in half voxels

---Paints or erases a region of voxels, or adds voxels to a hollow as water would fill it.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.fill.options
---@return Layer? result
function tuff.operations.fill(target, options) end

---@class tuff.operations.gradient.options
---@field start Point The cell that gets the first colour
---@field end_ Point The cell that gets the second
---@field second_colour Colour The colour at the end
---@field match? "shape"|"colour" Go by shape alone, or stop where the colour changes
---@field connected? boolean Only voxels that are joined to the first
---@field material? integer Palette entry; the document's default if left out
---@field colour? Colour Colour; the palette entry's if left out
---@field block? string A Minecraft block in place of those two, such as oak_stairs[facing=east]
---@field opacity? number How strongly voxels are recoloured
---@field jitter? number How much the colour varies from voxel to voxel
---@field mirror_x? boolean Repeat in a mirror across X
---@field mirror_y? boolean Repeat in a mirror across Y
---@field mirror_z? boolean Repeat in a mirror across Z
---@field mirror_planes? Point A point of the layer that the mirrors pass through, in half voxels

---Paints from one colour at the start to a second at the end.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.gradient.options
---@return Layer? result
function tuff.operations.gradient(target, options) end

---@class tuff.operations.select_box.options
---@field start Point One corner cell
---@field end_ Point The opposite corner cell
---@field combine? "replace"|"add"|"subtract"|"intersect" What to do with the present selection

---Selects the cells of a box, empty ones too.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.select_box.options
---@return Layer? result
function tuff.operations.select_box(target, options) end

---@class tuff.operations.select_outline.options
---@field outline number[] X and Y of each corner
---@field projection number[] The 4 by 4 matrix from the layer's grid to the picture, column by column
---@field through? boolean Also select voxels that are behind others
---@field combine? "replace"|"add"|"subtract"|"intersect" What to do with the present selection

---Selects the voxels that show inside an outline on a picture.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.select_outline.options
---@return Layer? result
function tuff.operations.select_outline(target, options) end

---@class tuff.operations.select_connected.options
---@field cell Point Where it starts
---@field combine? "replace"|"add"|"subtract"|"intersect" What to do with the present selection

---Selects the voxels that are joined to one.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.select_connected.options
---@return Layer? result
function tuff.operations.select_connected(target, options) end

---@class tuff.operations.select_colour.options
---@field cell Point The voxel whose colour is wanted
---@field tolerance? number How different a colour may look and still match
---@field connected? boolean Only voxels that are joined to the first
---@field combine? "replace"|"add"|"subtract"|"intersect" What to do with the present selection

---Selects the voxels that have the colour of one.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.select_colour.options
---@return Layer? result
function tuff.operations.select_colour(target, options) end

---@class tuff.operations.select_all.options

---Selects all voxels of a layer.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.select_all.options
---@return Layer? result
function tuff.operations.select_all(target, options) end

---@class tuff.operations.select_none.options

---Drops the selection, so that it masks nothing.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.select_none.options
---@return Layer? result
function tuff.operations.select_none(target, options) end

---@class tuff.operations.invert_selection.options

---Selects the voxels that are not selected.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.invert_selection.options
---@return Layer? result
function tuff.operations.invert_selection(target, options) end

---@class tuff.operations.grow_selection.options
---@field steps? integer How far
---@field into_air? boolean Add empty cells too

---Adds the voxels that touch the selection.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.grow_selection.options
---@return Layer? result
function tuff.operations.grow_selection(target, options) end

---@class tuff.operations.shrink_selection.options
---@field steps? integer How far

---Drops the voxels that touch unselected ones. A whole part, or a selection with empty cells, loses its outside.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.shrink_selection.options
---@return Layer? result
function tuff.operations.shrink_selection(target, options) end

---@class tuff.operations.translate.options
---@field by? Point How many voxels along the world's X, Y and Z

---Moves the selection, a layer or the model.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.translate.options
---@return Layer? result
function tuff.operations.translate(target, options) end

---@class tuff.operations.flip.options
---@field axis? "x"|"y"|"z" The world's axis that is reversed
---@field about? "middle"|"pivot" The middle of what is turned, or the layer's pivot

---Mirrors the selection, a layer or the model.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.flip.options
---@return Layer? result
function tuff.operations.flip(target, options) end

---@class tuff.operations.rotate.options
---@field axis? "x"|"y"|"z" The world's axis to turn about
---@field degrees? number Anticlockwise, as seen from the axis's positive end
---@field about? "middle"|"pivot" The middle of what is turned, or the layer's pivot

---Turns the selection, a layer or the model. Quarter turns are exact; other angles resample.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.rotate.options
---@return Layer? result
function tuff.operations.rotate(target, options) end

---@class tuff.operations.scale.options
---@field factor? number What each side is multiplied by
---@field factors? Point In place of one factor, one for each of the world's axes, such as 2,1,1 to stretch along X

---Resizes the selection, a layer or the model, on the same ground. Shrinking keeps thin parts.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.scale.options
---@return Layer? result
function tuff.operations.scale(target, options) end

---@class tuff.operations.paste.options
---@field by? Point How far from its own place it goes
---@field source? Document|string

---Lays another model over a layer, and selects it.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.paste.options
---@return Layer? result
function tuff.operations.paste(target, options) end

---@class tuff.operations.duplicate.options
---@field by? Point How far from the original the copy goes

---Copies the selected voxels, and selects the copy.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.duplicate.options
---@return Layer? result
function tuff.operations.duplicate(target, options) end

---@class tuff.operations.clear.options

---Erases the selected voxels, or all of a layer.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.clear.options
---@return Layer? result
function tuff.operations.clear(target, options) end

---@class tuff.operations.move_to_layer.options

---Moves the selected voxels to a layer of their own.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.move_to_layer.options
---@return Layer? result
function tuff.operations.move_to_layer(target, options) end

---@class tuff.operations.crop.options
---@field start? Point One corner cell of the box
---@field end_? Point The opposite corner cell
---@field world? boolean The corners are cells of the world, not of the layer

---Erases all that is outside a box, or outside the selection.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.crop.options
---@return Layer? result
function tuff.operations.crop(target, options) end

---@class tuff.operations.hollow.options
---@field thickness? integer Of the shell

---Erases the voxels that lie deeper than an opaque shell. Glass and water stay whole.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.hollow.options
---@return Layer? result
function tuff.operations.hollow(target, options) end

---@class tuff.operations.fill_cavities.options
---@field behind_glass? boolean Also fill spaces that show through glass or water, as for a print
---@field at? Point A cell of the only one to mend, in the current frame, as `check` gives it
---@field current_frame? boolean Leave a flipbook's other frames alone

---Fills each sealed space with one colour, taken from its floor.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.fill_cavities.options
---@return Layer? result
function tuff.operations.fill_cavities(target, options) end

---@class tuff.operations.join_edges.options
---@field at? Point A cell of the only one to mend, in the current frame, as `check` gives it
---@field current_frame? boolean Leave a flipbook's other frames alone

---Adds a voxel wherever two touch only along an edge, so that a print holds together.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.join_edges.options
---@return Layer? result
function tuff.operations.join_edges(target, options) end

---@class tuff.operations.remove_floating.options
---@field keep? "standing"|"largest" The largest part with all that stand on its ground, or that part alone
---@field joined_by? "corners"|"faces" Voxels are one part if they touch at all, or as in a print only if they share a face
---@field at? Point A cell of the only one to mend, in the current frame, as `check` gives it
---@field current_frame? boolean Leave a flipbook's other frames alone

---Erases loose parts, and says how much that was.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.remove_floating.options
---@return Layer? result
function tuff.operations.remove_floating(target, options) end

---@class tuff.operations.split_islands.options
---@field joined_by? "corners"|"faces" Voxels are one part if they touch at all, or as in a print only if they share a face

---Gives each separate part a layer of its own.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.split_islands.options
---@return Layer? result
function tuff.operations.split_islands(target, options) end

---@class tuff.operations.lengthen.options
---@field by? integer How much longer it gets; negative shortens it
---@field axis? "x"|"y"|"z" The world's axis along which it grows
---@field anchor? "low"|"middle"|"high" What stays in place: the end that is lowest on the axis, the middle, or the highest end
---@field whole_repeats? boolean Round the change to whole repeats of the part, so that a pattern stays even
---@field start? integer How far from the low end the part begins; found from the model's pattern if left out
---@field length? integer How long the part is; 1 if only its start is given

---Makes the selection, a layer or the model longer by repeating a middle part, or shorter by taking some out. Both ends stay as they are.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.lengthen.options
---@return Layer? result
function tuff.operations.lengthen(target, options) end

---@class tuff.operations.twist.options
---@field degrees? number How far the high end turns against the low end, anticlockwise
---@field axis? "x"|"y"|"z" The world's axis to twist about
---@field anchor? "low"|"middle"|"high" What stays in place: the end that is lowest on the axis, the middle, or the highest end

---Wrings the selection, a layer or the model about a line through its middle.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.twist.options
---@return Layer? result
function tuff.operations.twist(target, options) end

---@class tuff.operations.bend.options
---@field degrees? number The angle between its ends: 180 makes an arch, and 360 a ring
---@field axis? "x"|"y"|"z" The world's axis that becomes the arc
---@field towards? "auto"|"x"|"y"|"z" The world's axis that it leans along; auto is X, or Y if the axis is X
---@field anchor? "low"|"middle"|"high" What stays in place: the end that is lowest on the axis, the middle, or the highest end

---Bends the selection, a layer or the model into an arc.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.bend.options
---@return Layer? result
function tuff.operations.bend(target, options) end

---@class tuff.operations.taper.options
---@field factor? number What the free end's width is multiplied by; 0 makes a point
---@field axis? "x"|"y"|"z" The world's axis along which the width changes
---@field narrows? "both"|"x"|"y"|"z" Both of the other axes, as for a spire, or only one, as for a roof
---@field anchor? "low"|"middle"|"high" What stays in place: the end that is lowest on the axis, the middle, or the highest end

---Makes the selection, a layer or the model narrower or wider towards one end.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.taper.options
---@return Layer? result
function tuff.operations.taper(target, options) end

---@class tuff.operations.shear.options
---@field degrees? number How far it leans
---@field axis? "x"|"y"|"z" The world's axis that leans
---@field towards? "auto"|"x"|"y"|"z" The world's axis that it leans along; auto is X, or Y if the axis is X
---@field anchor? "low"|"middle"|"high" What stays in place: the end that is lowest on the axis, the middle, or the highest end

---Slants the selection, a layer or the model, by sliding its slices sideways.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.shear.options
---@return Layer? result
function tuff.operations.shear(target, options) end

---@class tuff.operations.boolean.options
---@field with? string The other layer or group
---@field mode? "union"|"subtract"|"intersect" Join them, cut the other out, or keep what both have
---@field keep? boolean Leave the other layer in place, to use it again

---Joins another layer to a layer, cuts it out, or keeps what both have, as they lie in the world. The other layer is used up. Of several layers, the first stays and the others are used up.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.boolean.options
---@return Layer? result
function tuff.operations.boolean(target, options) end

---@class tuff.operations.text.options
---@field text string What it says. A line break, or \n, starts a new line
---@field font? string Tuff's own pixel font, an installed font's name, or a font's file
---@field size? integer The height of a capital; 12 if left out, or 7 in the pixel font, which takes multiples of 7
---@field depth? integer How thick the letters are
---@field bold? boolean Heavier strokes
---@field italic? boolean Slanted letters
---@field align? "left"|"centre"|"right" How lines are lined up
---@field letter_spacing? integer Added to the font's own space between letters
---@field line_spacing? integer Added to the font's own space between lines
---@field material? integer Palette entry; the document's default if left out
---@field colour? Colour Colour; the palette entry's if left out
---@field at? Point Where the middle of its underside goes; beside all that is there if left out
---@field facing? Point The side from which it reads, as one step along an axis
---@field turns? integer Quarter turns, anticlockwise as it is read
---@field parent? string A layer that it becomes a child of. Its place and facing are then in that layer's grid

---Adds a layer of lettering, which stands on the ground and reads from the front.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.text.options
---@return Layer? result
function tuff.operations.text(target, options) end

---@class tuff.operations.adjust_colours.options
---@field hue? number How far to turn the hue
---@field saturation? number -1 gives grey, and 1 doubles it
---@field brightness? number -1 gives black, and 1 white
---@field contrast? number -1 gives one lightness, and 1 doubles the differences

---Changes the colours of voxels, but not the palette. It works in Oklab, so turning the hue keeps the lightness.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.adjust_colours.options
---@return Layer? result
function tuff.operations.adjust_colours(target, options) end

---@class tuff.operations.set_material.options
---@field material integer The palette entry's number
---@field only_material? integer Change only voxels that have this material now
---@field only_colour? Colour Change only voxels of this colour
---@field tolerance? number How different a colour may look and still match

---Gives voxels the material of a palette entry, such as its metal, glow or glass. They keep their colours.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.set_material.options
---@return Layer? result
function tuff.operations.set_material(target, options) end

---@class tuff.operations.fracture.options
---@field pieces? integer Cutting stops at this many or more, since one cut may give several
---@field seed? integer Another seed gives other cuts
---@field style? "voxel"|"plane" Blocky pieces that can be edited, or sharp cuts for export
---@field size_spread? number How often a smaller piece is cut before the largest
---@field weak_axis? number How surely a piece is cut across its length
---@field plane_jitter? number How far off a piece's centre a cut may lie, as a share of its length
---@field min_fraction? number Pieces under this share of the model's size are not cut. Lower it for more
---@field max_depth? integer Pieces that come from this many cuts are not cut again
---@field joined_by? "corners"|"faces" Voxels are one part if they touch at all, or as in a print only if they share a face
---@field bore_from? Point The cell where a bore enters, before the cutting
---@field bore_to? Point The cell where it leaves
---@field radius? number From the bore's axis to the corners of its entry
---@field sides? integer Of the bore
---@field jaggedness? number How far a side may bite inwards
---@field flare? number The exit is 1 + this times as wide as the entry
---@field shatter? integer The pieces of the plug that a bore removes

---Cuts a layer or the whole model into pieces, and gives each a layer of its own.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.fracture.options
---@return Layer? result
function tuff.operations.fracture(target, options) end

---@class tuff.operations.bore.options
---@field cell Point Where it enters
---@field normal? Point Which way it goes
---@field end_? Point The cell where it leaves, in place of a normal
---@field through? boolean Go through the whole layer, not only one wall
---@field radius? number From the bore's axis to the corners of its entry
---@field sides? integer Of the bore
---@field jaggedness? number How far a side may bite inwards
---@field flare? number The exit is 1 + this times as wide as the entry
---@field seed? integer Another seed bites differently
---@field mirror_x? boolean Repeat in a mirror across X
---@field mirror_y? boolean Repeat in a mirror across Y
---@field mirror_z? boolean Repeat in a mirror across Z
---@field mirror_planes? Point A point of the layer that the mirrors pass through, in half voxels

---Makes a jagged hole that widens towards its exit.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.bore.options
---@return Layer? result
function tuff.operations.bore(target, options) end

---@class tuff.operations.splatter.options
---@field cell Point The voxel that they are thrown at
---@field normal? Point Which way they fly
---@field radius? integer Of the stain
---@field amount? number Droplets for each voxel of the stain, up to 512 in all
---@field speed? number Slow droplets sink further on their way
---@field outwards? boolean Spurt out of the voxel, and stain what lies around it
---@field seed? integer Another seed throws other droplets
---@field material? integer Palette entry; the document's default if left out
---@field colour? Colour Colour; the palette entry's if left out
---@field block? string A Minecraft block in place of those two, such as oak_stairs[facing=east]
---@field opacity? number How strongly voxels are recoloured
---@field jitter? number How much the colour varies from voxel to voxel
---@field mirror_x? boolean Repeat in a mirror across X
---@field mirror_y? boolean Repeat in a mirror across Y
---@field mirror_z? boolean Repeat in a mirror across Z
---@field mirror_planes? Point A point of the layer that the mirrors pass through, in half voxels

---Throws droplets of paint, which fall and stain the voxels that they land on.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.splatter.options
---@return Layer? result
function tuff.operations.splatter(target, options) end

---@class tuff.operations.add_layer.options
---@field name? string The new layer's name

---Adds an empty layer above another.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.add_layer.options
---@return Layer? result
function tuff.operations.add_layer(target, options) end

---@class tuff.operations.remove_layer.options

---Deletes a layer with its children, or a group with all that it holds.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.remove_layer.options
---@return Layer? result
function tuff.operations.remove_layer(target, options) end

---@class tuff.operations.set_layer.options
---@field name? string The layer's name
---@field visible? boolean Whether it is shown and exported
---@field locked? boolean Whether edits are refused
---@field voxel_size? number The edge of one voxel. The layer grows or shrinks about its pivot
---@field duration? integer How long it shows as a frame
---@field flipbook? boolean Whether a group's layers are frames that show one at a time

---Changes a layer's name, state or voxel size.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.set_layer.options
---@return Layer? result
function tuff.operations.set_layer(target, options) end

---@class tuff.operations.reorder_layer.options
---@field up? integer Places to move up; negative moves down

---Moves a layer up or down among its siblings.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.reorder_layer.options
---@return Layer? result
function tuff.operations.reorder_layer(target, options) end

---@class tuff.operations.show_frame.options

---Makes a layer the current frame of its flipbook.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.show_frame.options
---@return Layer? result
function tuff.operations.show_frame(target, options) end

---@class tuff.operations.group_layer.options

---Puts layers in one new group.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.group_layer.options
---@return Layer? result
function tuff.operations.group_layer(target, options) end

---@class tuff.operations.make_flipbook.options

---Turns a group into a flipbook, or makes layers the frames of a new one.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.make_flipbook.options
---@return Layer? result
function tuff.operations.make_flipbook(target, options) end

---@class tuff.operations.ungroup_layer.options

---Replaces a group by the layers in it.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.ungroup_layer.options
---@return Layer? result
function tuff.operations.ungroup_layer(target, options) end

---@class tuff.operations.move_layer.options
---@field place? "above"|"below"|"into" Where it goes
---@field other string The layer that it goes next to, or into as a child

---Moves a layer elsewhere in the list. Its voxels stay where they are.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.move_layer.options
---@return Layer? result
function tuff.operations.move_layer(target, options) end

---@class tuff.operations.merge_layers.options

---Merges a layer into the one below it, a child into its parent, or a group into one layer.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.merge_layers.options
---@return Layer? result
function tuff.operations.merge_layers(target, options) end

---@class tuff.operations.pose.options
---@field position? Point How far it lies from where it was drawn
---@field rotation? Point About its pivot, which until it is placed is its origin: first about Z, then X, then Y
---@field scale? Point About its pivot, before it is turned
---@field at? Point In place of a position, where its pivot goes. One that was never placed is put under its middle

---Sets a layer's position, rotation and scale within its parent. No voxel changes.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.pose.options
---@return Layer? result
function tuff.operations.pose(target, options) end

---@class tuff.operations.transform.options
---@field move? Point Along the world's X, Y and Z
---@field turn? Point About the world's Z, then X, then Y
---@field scale? Point Along the first layer's own X, Y and Z
---@field flip? "none"|"x"|"y"|"z" The world's axis that is reversed
---@field about? Point The point of the world that stays; the middle of the pivots if left out
---@field copy? boolean Leave the layers, and do this to linked copies

---Moves, turns, scales or flips layers together from where they are. No voxel changes.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.transform.options
---@return Layer? result
function tuff.operations.transform(target, options) end

---@class tuff.operations.set_pivot.options
---@field at? "bottom"|"middle"|"origin"|"top"|"left"|"right"|"front"|"back"|"bottom-left-front"|"bottom-right-front"|"bottom-left-back"|"bottom-right-back"|"top-left-front"|"top-right-front"|"top-left-back"|"top-right-back" The middle of a side, the very middle, a corner, or the layer's origin
---@field offset? Point How far from there, to the nearest half voxel
---@field shift? Point A further distance, in half voxels
---@field point? Point A point of the layer's grid, in place of a named one

---Sets the point that a layer turns about, from the selection or else its voxels. Nothing moves.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.set_pivot.options
---@return Layer? result
function tuff.operations.set_pivot(target, options) end

---@class tuff.operations.duplicate_layer.options

---Adds an independent copy of a layer.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.duplicate_layer.options
---@return Layer? result
function tuff.operations.duplicate_layer(target, options) end

---@class tuff.operations.link_layer.options

---Adds a copy that shares a layer's voxels and has its own place.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.link_layer.options
---@return Layer? result
function tuff.operations.link_layer(target, options) end

---@class tuff.operations.array.options
---@field shape? "grid"|"circle" A line or a grid, or a circle
---@field count? Point How many along X, Y and Z, with the original
---@field step? Point The spacing along each axis that has copies. If left out, they touch
---@field slant? Point A further shift from each copy of a line to the next, as for stairs
---@field own_axes? boolean Go along the layer's own axes, not the world's
---@field around? integer How many on the circle, with the original
---@field radius? number From the pivot back to the circle's centre. If left out, the copies just fit
---@field arc? number How much of the circle they fill
---@field axis? "x"|"y"|"z" The world's axis that the circle goes around
---@field turn? boolean Turn each copy with the circle
---@field linked? boolean The copies share the original's voxels, so that drawing on one changes all

---Repeats layers in a line, a grid or a circle.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.array.options
---@return Layer? result
function tuff.operations.array(target, options) end

---@class tuff.operations.mirror_copy.options
---@field axis? "x"|"y"|"z" The world's axis that is reversed
---@field at? "high"|"low"|"origin" Where the mirror stands: at their high or low end on that axis, or at the world's origin
---@field offset? number How far from there the mirror stands
---@field linked? boolean The copies share the original's voxels, so that drawing on one changes all

---Adds a mirror image of layers.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.mirror_copy.options
---@return Layer? result
function tuff.operations.mirror_copy(target, options) end

---@class tuff.operations.align.options
---@field axis? "x"|"y"|"z" The world's axis along which they move
---@field side? "low"|"middle"|"high" What lines up: their low ends on that axis, their middles or their high ends

---Lines layers up with the first one, which in the editor is the active layer.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.align.options
---@return Layer? result
function tuff.operations.align(target, options) end

---@class tuff.operations.distribute.options
---@field axis? "x"|"y"|"z" The world's axis along which they move
---@field gap? number The space between neighbours. If left out, the outer two stay

---Spaces layers evenly along an axis.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.distribute.options
---@return Layer? result
function tuff.operations.distribute(target, options) end

---@class tuff.operations.drop.options
---@field onto? "surface"|"ground" Whatever lies below, or only the ground

---Lowers layers until they rest on something, or lifts them out of it.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.drop.options
---@return Layer? result
function tuff.operations.drop(target, options) end

---@class tuff.operations.scatter.options
---@field points Point[] Cells of the world, each just above a surface
---@field radius? integer How far from the points copies may stand
---@field spacing? number The least distance between copies, in their own widths
---@field turns? "any"|"quarters"|"none" How they are turned about the upright
---@field lean? number How far they may lean
---@field variation? number How much their size varies
---@field seed? integer Another seed gives other places and turns

---Plants linked copies of layers on the surfaces around some points, each turned another way.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.scatter.options
---@return Layer? result
function tuff.operations.scatter(target, options) end

---@class tuff.operations.set_parent.options
---@field parent? string The new parent; the top level if left out

---Makes a layer the child of any other, which it then follows. It stays where it is.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.set_parent.options
---@return Layer? result
function tuff.operations.set_parent(target, options) end

---@class tuff.operations.bake.options

---Puts the pose of a layer, or all poses in a group, into the voxels, without holes. Quarter turns are exact; other angles and scales resample.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.bake.options
---@return Layer? result
function tuff.operations.bake(target, options) end

---@class tuff.operations.add_clip.options
---@field name? string Such as walk
---@field length? number How long it lasts
---@field rate? integer Frames a second, which the timeline snaps to and exports sample at
---@field looping? "loop"|"once"|"ping-pong" Whether it repeats, stays at its end, or goes back and forth

---Adds an animation that has no keys yet.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.add_clip.options
---@return Layer? result
function tuff.operations.add_clip(target, options) end

---@class tuff.operations.set_clip.options
---@field clip? string The clip's name. It may be left out if there is only one
---@field name? string The clip's new name
---@field length? number How long it lasts
---@field stretch? boolean Move the keys with the length, so that it plays slower or faster
---@field rate? integer Frames a second, which the timeline snaps to and exports sample at
---@field looping? "loop"|"once"|"ping-pong" Whether it repeats, stays at its end, or goes back and forth

---Changes a clip's name, length, frame rate or way of looping.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.set_clip.options
---@return Layer? result
function tuff.operations.set_clip(target, options) end

---@class tuff.operations.copy_clip.options
---@field clip? string The clip's name. It may be left out if there is only one
---@field name? string The clip's new name

---Adds a copy of a clip.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.copy_clip.options
---@return Layer? result
function tuff.operations.copy_clip(target, options) end

---@class tuff.operations.reverse_clip.options
---@field clip? string The clip's name. It may be left out if there is only one

---Makes a clip play backwards.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.reverse_clip.options
---@return Layer? result
function tuff.operations.reverse_clip(target, options) end

---@class tuff.operations.remove_clip.options
---@field clip? string The clip's name. It may be left out if there is only one

---Deletes a clip with its keys.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.remove_clip.options
---@return Layer? result
function tuff.operations.remove_clip(target, options) end

---@class tuff.operations.add_event.options
---@field clip? string The clip's name. It may be left out if there is only one
---@field name string The event's name
---@field time number When it happens
---@field from_time? number Move the event of that name from this time

---Names a moment of a clip, such as a footstep, for a game to act on.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.add_event.options
---@return Layer? result
function tuff.operations.add_event(target, options) end

---@class tuff.operations.remove_event.options
---@field clip? string The clip's name. It may be left out if there is only one
---@field name? string The event's name
---@field time? number When it happens

---Deletes a clip's events of a name, or at a time.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.remove_event.options
---@return Layer? result
function tuff.operations.remove_event(target, options) end

---@class tuff.operations.set_key.options
---@field clip? string The clip's name. It may be left out if there is only one
---@field time number Where in the clip
---@field position? Point How far it lies from where it was drawn
---@field rotation? Point About its pivot: first about Z, then X, then Y
---@field scale? Point About its pivot, before it is turned
---@field visible? boolean Whether it shows from then on
---@field frame? integer The frame that a flipbook shows from then on; the first is 1
---@field pin? number How firmly its limb holds it at its target
---@field target? Point Where it is held while it is pinned, from its place at rest
---@field curve? "step"|"linear"|"eased"|"bezier" How it goes on to the next key. If left out, as its neighbour does, or else linear
---@field slope_in? Point How much a Bézier curve changes in a second, just before the key
---@field slope_out? Point The same, just after the key

---Gives a layer a pose at a time of a clip. With no value, it keys the pose that the layer has then.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.set_key.options
---@return Layer? result
function tuff.operations.set_key(target, options) end

---@class tuff.operations.pin.options
---@field clip? string The clip's name. It may be left out if there is only one
---@field time? number From when on
---@field release? boolean Let it go, and key the limb as it is then
---@field bend? Point Which way the knee or the elbow points, such as 0,0,1

---Holds a foot or a hand where it is, from a time of a clip on. Its parent and its grandparent bend to reach it.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.pin.options
---@return Layer? result
function tuff.operations.pin(target, options) end

---@class tuff.operations.bake_pins.options
---@field clip? string The clip's name. It may be left out if there is only one

---Replaces the pins of some layers, or of all, by rotation keys that move the same.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.bake_pins.options
---@return Layer? result
function tuff.operations.bake_pins(target, options) end

---@class tuff.operations.copy_pose.options
---@field clip? string The clip's name. It may be left out if there is only one
---@field from_time? number When they have the pose
---@field from_clip? string The clip that has it, if that is another
---@field time number Where in the clip
---@field mirror? boolean Exchange left and right

---Keys the pose that some layers, or all, have at one time at another.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.copy_pose.options
---@return Layer? result
function tuff.operations.copy_pose(target, options) end

---@class tuff.operations.move_keys.options
---@field clip? string The clip's name. It may be left out if there is only one
---@field from_time? number The time of the first key to take
---@field to_time? number The time of the last; the end if left out
---@field channels? string Which keys to take; all if left out
---@field by? number How much later they come
---@field scale? number Multiplies their distances from the start of the range
---@field copy? boolean Leave the keys, and move copies

---Moves, copies or spreads out the keys of some layers, or of all.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.move_keys.options
---@return Layer? result
function tuff.operations.move_keys(target, options) end

---@class tuff.operations.remove_keys.options
---@field clip? string The clip's name. It may be left out if there is only one
---@field from_time? number The time of the first key to take
---@field to_time? number The time of the last; the end if left out
---@field channels? string Which keys to take; all if left out

---Deletes keys of some layers, or of all.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.remove_keys.options
---@return Layer? result
function tuff.operations.remove_keys(target, options) end

---@class tuff.operations.set_curve.options
---@field clip? string The clip's name. It may be left out if there is only one
---@field from_time? number The time of the first key to take
---@field to_time? number The time of the last; the end if left out
---@field channels? string Which keys to take; all if left out
---@field curve? "step"|"linear"|"eased"|"bezier" A jump, a straight line, a slow start and end, or a smooth curve through the keys

---Sets how keys of some layers, or of all, go on to the next ones.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.set_curve.options
---@return Layer? result
function tuff.operations.set_curve(target, options) end

---@class tuff.operations.generate_clips.options
---@field clips? string Which to make
---@field speed? number How fast they play
---@field stride? number How long the steps are
---@field step_height? number How high the feet are lifted
---@field bounce? number How much the body bobs, and how high it jumps
---@field arm_swing? number How far the arms swing
---@field lean? number How far it leans forwards
---@field travel? boolean Walk and run forwards, and not on the spot

---Makes clips that fit a rig's proportions, as ordinary keys. They replace its keys in clips of those names.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.generate_clips.options
---@return Layer? result
function tuff.operations.generate_clips(target, options) end

---@class tuff.operations.copy_rig_clips.options
---@field source? string A layer of the rig that has the keys. It may be left out if there is only one other
---@field clip? string The clip to copy; all if left out

---Makes a rig move as another of the same template does, fitted to its own proportions.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.copy_rig_clips.options
---@return Layer? result
function tuff.operations.copy_rig_clips(target, options) end

---@class tuff.operations.auto_rig.options
---@field template? "auto"|"biped"|"quadruped" Whether it has two legs or four
---@field facing? "auto"|"+z"|"+x"|"-z"|"-x" The way that it looks
---@field joints? string Joints to use in place of the proposed ones, in the world's voxels, as in "Head=0,14,0 LeftHand=5,8,0.5"
---@field keep_insides? boolean Cut faces keep the colours that the inside had
---@field clips? boolean Add idle, walk, run, jump, attack, hit and die

---Cuts a character into parts with joints, or matches the layers that it is in, and gives it clips such as a walk. Given no layer, it takes all that show.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.auto_rig.options
---@return Layer? result
function tuff.operations.auto_rig(target, options) end

---@class tuff.operations.bake_clip.options
---@field clip? string The clip's name. It may be left out if there is only one
---@field rate? integer Frames a second. Without it, 10, or one frame a key if the clip only steps

---Adds a flipbook of plain voxels that plays as a clip does. The other layers go into a hidden group, and keep their clips.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.bake_clip.options
---@return Layer? result
function tuff.operations.bake_clip(target, options) end

---@class tuff.operations.set_palette_entry.options
---@field entry integer The entry's number
---@field name? string The entry's name
---@field colour? Colour The entry's colour
---@field roughness? number 0 is polished and 1 is matte
---@field metalness? number How much of a metal it is
---@field emission? number How brightly it glows
---@field glow_power? number Each step doubles the glow
---@field transparency? number 0 is opaque and 1 is clear glass
---@field refraction? number In a render, how strongly glass bends light: 1.33 for water, 1.5 for glass
---@field absorption? number In a render, how quickly glass takes on its colour with depth
---@field cloud? number Above 0 it is rendered as a cloud or smoke of this density
---@field liquid? boolean A player passes through it. Entries named Water or Lava are liquid by themselves

---Changes a palette entry. Voxels that have its material and its old colour take the new colour.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.set_palette_entry.options
---@return Layer? result
function tuff.operations.set_palette_entry(target, options) end

---@class tuff.operations.palette_ramp.options
---@field entry integer The entry's number
---@field count? integer How many entries
---@field colour Colour The first colour
---@field second_colour Colour The last colour

---Overwrites the chosen entry and those after it with even steps between two colours. Voxels keep their colours.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.palette_ramp.options
---@return Layer? result
function tuff.operations.palette_ramp(target, options) end

---@class tuff.operations.sort_palette.options
---@field by? "hue"|"lightness"|"use"|"number" What to sort by

---Changes the order in which entries are shown. Their numbers stay.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.sort_palette.options
---@return Layer? result
function tuff.operations.sort_palette(target, options) end

---@class tuff.operations.extract_palette.options
---@field keep_unused? boolean Keep unused entries that were given a name, metal, glow or glass

---Makes the palette from the model's colours. Voxels keep their colours, surfaces and named materials.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.extract_palette.options
---@return Layer? result
function tuff.operations.extract_palette(target, options) end

---@class tuff.operations.reduce_colours.options
---@field count? integer The most colours to keep
---@field keep_unused? boolean Keep unused entries that were given a name, metal, glow or glass

---Recolours all layers with the few colours that look closest, and makes those the palette. Voxels keep their surfaces and named materials.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.reduce_colours.options
---@return Layer? result
function tuff.operations.reduce_colours(target, options) end

---@class tuff.operations.replace_colour.options
---@field colour Colour The colour to look for
---@field second_colour Colour The colour that replaces it
---@field tolerance? number How different a colour may look and still match

---Replaces one colour by a second in all layers. The palette stays as it is.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.replace_colour.options
---@return Layer? result
function tuff.operations.replace_colour(target, options) end

---@class tuff.operations.load_palette.options
---@field keep_unused? boolean Keep unused entries that were given a name, metal, glow or glass
---@field source? Document|string

---Replaces the palette. Voxels keep their colours, surfaces and named materials.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.load_palette.options
---@return Layer? result
function tuff.operations.load_palette(target, options) end

---@class tuff.operations.to_blocks.options
---@field blocks? "all"|"survival"|"concrete"|"wool"|"own" The blocks that colours are matched to. Survival leaves out the rare ones
---@field own_blocks? string Your own set, with commas between, such as stone, oak_planks, sand
---@field dither? boolean Mix two blocks for a colour that lies between them
---@field replace? boolean Also convert the voxels that are blocks already

---Makes each voxel the block that is nearest in colour. Sand goes only where it would not fall.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.to_blocks.options
---@return Layer? result
function tuff.operations.to_blocks(target, options) end

---@class tuff.operations.import_sprite.options
---@field as? "sprite"|"character"|"tiles"|"views"|"slices"|"heightmap" What the picture is. A side view, a colour map or a stored slice size says so too
---@field hint? "auto"|"flat"|"balloon"|"cylinder"|"blob"|"long-x"|"long-z"|"tall"|"mirror" The shape; auto goes by the file's name
---@field tile? "flat"|"block"|"upright" A floor, a block with the picture on its top and sides, or the picture standing and pulled straight back
---@field depth? integer Of flat, balloon, the walls and tiles, of each half of mirror, and of a depth map's white; 0 means 1. Without it, it goes by the drawing's size
---@field bulk? "usual"|"thin"|"deep" Without a depth: thin is 1 or 2 voxels, and deep is nearly a cube
---@field seed? integer Chooses a blob's lumps
---@field side_faces? "left"|"right" Where the model's front is in the side view
---@field height? integer Of a heightmap's white; black is 1
---@field depths? Point[] Painted depths: each is a pixel's column and row, from 0 at the top left, and its depth in voxels
---@field depth_layer? string The Aseprite layer whose greys are depths. Without it, one that is called depth; empty for none
---@field parts? boolean Makes a part of each Aseprite layer, ready for a rig
---@field part_depths? string The depths of some parts, such as head=8, cape=2
---@field cell? string Cuts a sheet into cells of this size, such as 16x16; auto finds the grid
---@field gaps? boolean Cuts a sheet along its transparent gaps
---@field ignore_atlas? boolean Passes over the JSON file that lists a sheet's frames
---@field margin? integer Before a sheet's first cell
---@field spacing? integer Between cells, or the narrowest gap
---@field row? integer Takes one row of a sheet, from 1; 0 takes all
---@field column? integer Takes one column of a sheet, from 1; 0 takes all
---@field frame? integer Takes one frame of a file, from 1; 0 takes all
---@field views_in? "columns"|"rows" Whether each column of a character's sheet shows one side, or each row. Without it, Tuff guesses
---@field views? string The side in each of those, such as front,back,left,right; left faces left, and none is passed over. Without it, Tuff guesses
---@field into? "auto"|"layers"|"frames" What cells and frames become; auto makes layers of a sheet
---@field clips? string Names runs of frames, such as idle=1, walk=1-4, jump=row 3 once
---@field duration? integer Of each frame that is cut from a sheet
---@field outline? "auto"|"hide"|"keep" Whether a dark outline shows on the sides; auto hides one that it finds
---@field exact_front? boolean Keeps a round shape's outline on its front, where it shows from the side as a seam
---@field back_view? "auto"|"mirror"|"faceless" Without a picture of the back; auto mirrors the front, and paints over a face that it finds
---@field remove_background? boolean Leaves out the colour of the picture's corners
---@field background? Colour Leaves out this colour
---@field tolerance? integer How far each channel may be from the background's
---@field keep_enclosed? boolean Leaves out only the background that reaches the edge
---@field alpha_threshold? integer A pixel is solid if its alpha is above this
---@field true_size? boolean Undoes the enlargement of pixel art by a whole factor
---@field shrink? integer Takes one pixel in this many
---@field source? string
---@field side? string
---@field top? string
---@field colour_map? string
---@field back? string
---@field depth_map? string
---@field atlas? string

---Adds a layer that is made from a picture, and linked to it.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.import_sprite.options
---@return Layer? result
function tuff.operations.import_sprite(target, options) end

---@class tuff.operations.rebuild_sprite.options
---@field as? "sprite"|"character"|"tiles"|"views"|"slices"|"heightmap" What the picture is. A side view, a colour map or a stored slice size says so too
---@field hint? "auto"|"flat"|"balloon"|"cylinder"|"blob"|"long-x"|"long-z"|"tall"|"mirror" The shape; auto goes by the file's name
---@field tile? "flat"|"block"|"upright" A floor, a block with the picture on its top and sides, or the picture standing and pulled straight back
---@field depth? integer Of flat, balloon, the walls and tiles, of each half of mirror, and of a depth map's white; 0 means 1. Without it, it goes by the drawing's size
---@field bulk? "usual"|"thin"|"deep" Without a depth: thin is 1 or 2 voxels, and deep is nearly a cube
---@field seed? integer Chooses a blob's lumps
---@field side_faces? "left"|"right" Where the model's front is in the side view
---@field height? integer Of a heightmap's white; black is 1
---@field depths? Point[] Painted depths: each is a pixel's column and row, from 0 at the top left, and its depth in voxels
---@field depth_layer? string The Aseprite layer whose greys are depths. Without it, one that is called depth; empty for none
---@field parts? boolean Makes a part of each Aseprite layer, ready for a rig
---@field part_depths? string The depths of some parts, such as head=8, cape=2
---@field cell? string Cuts a sheet into cells of this size, such as 16x16; auto finds the grid
---@field gaps? boolean Cuts a sheet along its transparent gaps
---@field ignore_atlas? boolean Passes over the JSON file that lists a sheet's frames
---@field margin? integer Before a sheet's first cell
---@field spacing? integer Between cells, or the narrowest gap
---@field row? integer Takes one row of a sheet, from 1; 0 takes all
---@field column? integer Takes one column of a sheet, from 1; 0 takes all
---@field frame? integer Takes one frame of a file, from 1; 0 takes all
---@field views_in? "columns"|"rows" Whether each column of a character's sheet shows one side, or each row. Without it, Tuff guesses
---@field views? string The side in each of those, such as front,back,left,right; left faces left, and none is passed over. Without it, Tuff guesses
---@field into? "auto"|"layers"|"frames" What cells and frames become; auto makes layers of a sheet
---@field clips? string Names runs of frames, such as idle=1, walk=1-4, jump=row 3 once
---@field duration? integer Of each frame that is cut from a sheet
---@field outline? "auto"|"hide"|"keep" Whether a dark outline shows on the sides; auto hides one that it finds
---@field exact_front? boolean Keeps a round shape's outline on its front, where it shows from the side as a seam
---@field back_view? "auto"|"mirror"|"faceless" Without a picture of the back; auto mirrors the front, and paints over a face that it finds
---@field remove_background? boolean Leaves out the colour of the picture's corners
---@field background? Colour Leaves out this colour
---@field tolerance? integer How far each channel may be from the background's
---@field keep_enclosed? boolean Leaves out only the background that reaches the edge
---@field alpha_threshold? integer A pixel is solid if its alpha is above this
---@field true_size? boolean Undoes the enlargement of pixel art by a whole factor
---@field shrink? integer Takes one pixel in this many
---@field source? string
---@field side? string
---@field top? string
---@field colour_map? string
---@field back? string
---@field depth_map? string
---@field atlas? string

---Makes a linked layer again from its pictures, and keeps what was drawn on it.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.rebuild_sprite.options
---@return Layer? result
function tuff.operations.rebuild_sprite(target, options) end

---@class tuff.operations.unlink_sprite.options

---Makes a layer stop following its picture.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.unlink_sprite.options
---@return Layer? result
function tuff.operations.unlink_sprite(target, options) end

---@class tuff.operations.import_model.options
---@field at? Point Where the middle of their underside goes, in the document's voxels
---@field normal? Point Which way they extend from there, such as 0,0,1 from a wall
---@field by? Point How far to move them from their own place, in their voxels
---@field own_size? boolean Keep their voxel size, and do not take the document's
---@field source? Document|string

---Adds the layers of another file, in a group if there are several. Unless they are given a place, they stand on the ground beside the voxels that are there.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.import_model.options
---@return Layer? result
function tuff.operations.import_model(target, options) end

---@class tuff.operations.add_reference.options
---@field plane? "front"|"side"|"top" The view that it is for. The side is the model seen from +X
---@field height? integer If left out, pixel art has a voxel for each pixel, and a large picture 64
---@field opacity? number 0 is invisible, and 1 hides what is behind it
---@field source? Document|string

---Adds a picture to model over, behind the active layer. It has no voxels, and is never exported.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.add_reference.options
---@return Layer? result
function tuff.operations.add_reference(target, options) end

---@class tuff.operations.set_reference.options
---@field opacity number 0 is invisible, and 1 hides what is behind it

---Changes how strongly a reference picture shows.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.set_reference.options
---@return Layer? result
function tuff.operations.set_reference(target, options) end

---@class tuff.operations.add_marker.options
---@field name? string The name of its node in an export
---@field parent? string The layer that it follows; none if left out
---@field at? Point Its place in its parent's grid; the parent's pivot if left out
---@field rotation? Point About X, Y and Z

---Adds a named place for a game, such as a spawn point or a socket on a hand. It has no voxels, and faces its own +Z.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.add_marker.options
---@return Layer? result
function tuff.operations.add_marker(target, options) end

---@class tuff.operations.set_property.options
---@field name string The property's name
---@field value string A number, true, false, or any text
---@field type? "auto"|"text" With text, a value stays text even if it reads as a number, true or false

---Gives a layer a property for a game, which arrives in an export as an extra of its node.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.set_property.options
---@return Layer? result
function tuff.operations.set_property(target, options) end

---@class tuff.operations.remove_property.options
---@field name string The property's name

---Takes a property for a game from a layer.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.remove_property.options
---@return Layer? result
function tuff.operations.remove_property(target, options) end

---@class tuff.operations.set_stage.options
---@field preset? "studio"|"noon"|"sunset"|"mist"|"night"|"cave" Start from the light, ground and film of this stage
---@field sun_strength? number 0 turns the sun off
---@field sun_colour? Colour Daylight also reddens a low sun
---@field sun_azimuth? number 0 shines on the front and 90 on the +X side
---@field sun_elevation? number 90 is overhead
---@field sun_size? number A larger sun has softer shadows
---@field sky? "daylight"|"uniform"|"picture" Daylight follows the sun, and a uniform sky has one colour
---@field sky_strength? number Multiplies the sky's light
---@field sky_colour? Colour The colour of a uniform sky
---@field haze? number Makes daylight paler, and a low sun redder
---@field sky_rotation? number Turns the sky picture about Y
---@field glow_strength? number Multiplies the light that glowing voxels cast
---@field headlamp? number A lamp beside the camera, for caves
---@field fog? number With 1, fog hides two thirds of the scene's far side
---@field fog_colour? Colour The colour of the fog
---@field ground? boolean An endless floor below the model
---@field ground_colour? Colour The colour of the ground
---@field ground_roughness? number 0 is polished and 1 is matte
---@field transparent? boolean No background. In a traced picture the ground keeps its shadows
---@field look? "sharp"|"bevelled"|"lines" What the edges of each voxel look like
---@field edge_width? number The width of the bevel or the line, as a share of a voxel
---@field projection? "perspective"|"orthographic"|"isometric" Isometric also looks along the diagonal of a cube
---@field field_of_view? number The field of view, from top to bottom
---@field depth_of_field? boolean Blur what is nearer or farther than the focus
---@field aperture? number How strong that blur is
---@field focus? Point A point that stays sharp; the camera's target if there is none
---@field exposure? number Each step doubles the light
---@field tone_map? "filmic"|"none" Filmic rolls bright light off gently, and none cuts it off at white
---@field bloom? number A halo around what is brighter than white
---@field vignette? number Darkens the corners
---@field width? integer Of the picture
---@field height? integer Of the picture
---@field samples? integer Rays for each pixel. With denoising, plain areas take fewer
---@field bounces? integer How often light may bounce at most
---@field denoise? boolean Filter out the noise that is left
---@field denoiser? "auto"|"builtin" Auto takes Open Image Denoise if it is installed

---Changes the light, ground, lens and film that the document is rendered with. What is left out stays as it is.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.set_stage.options
---@return Layer? result
function tuff.operations.set_stage(target, options) end

---@class tuff.operations.load_sky.options
---@field source? Document|string

---Lights the stage by an .hdr or .exr panorama, which is stored in the document. It turns the sun off.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.load_sky.options
---@return Layer? result
function tuff.operations.load_sky(target, options) end

---@class tuff.operations.remove_sky.options

---Takes the sky picture out of the document.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.remove_sky.options
---@return Layer? result
function tuff.operations.remove_sky(target, options) end

---@class tuff.operations.save_camera.options
---@field name? string A camera of this name is replaced
---@field target Point The point that it looks at
---@field yaw? number 0 sees the front and 90 the +X side
---@field pitch? number 0 is level and 90 looks straight down
---@field distance number From the camera to its target
---@field projection? "perspective"|"orthographic"|"isometric" Isometric also looks along the diagonal of a cube
---@field field_of_view? number The field of view, from top to bottom
---@field depth_of_field? boolean Blur what is nearer or farther than the focus
---@field aperture? number How strong that blur is
---@field focus? Point A point that stays sharp; the camera's target if there is none

---Stores a camera under a name. What is left out of its lens is as the stage has it.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.save_camera.options
---@return Layer? result
function tuff.operations.save_camera(target, options) end

---@class tuff.operations.rename_camera.options
---@field name string The camera's name
---@field new_name string Its new name

---Gives a saved camera another name.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.rename_camera.options
---@return Layer? result
function tuff.operations.rename_camera(target, options) end

---@class tuff.operations.remove_camera.options
---@field name string The camera's name

---Removes a saved camera.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.remove_camera.options
---@return Layer? result
function tuff.operations.remove_camera(target, options) end

---@class tuff.operations.project_picture.options
---@field reference? string The reference picture to project, exactly where it lies
---@field side? "front"|"back"|"right"|"left"|"top"|"bottom" The side from which a file is projected. Right is +X
---@field stretch? boolean Stretch a file to the model's box. Otherwise it keeps its shape, and its edges are cut off
---@field through? boolean Paint right through, and not only the voxels that are seen from there
---@field opacity? number How much of the old colours it covers
---@field source? Document|string

---Paints voxels with a reference picture or a picture file, and keeps their materials.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.project_picture.options
---@return Layer? result
function tuff.operations.project_picture(target, options) end

---@class tuff.operations.remove_specks.options
---@field smaller_than? integer Parts of this size stay

---Erases the small loose parts of a layer, but never its largest.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.remove_specks.options
---@return Layer? result
function tuff.operations.remove_specks(target, options) end

---@class tuff.operations.make_playable.options
---@field player_width? number Of the box that must get through
---@field player_height? number Of that box
---@field smallest_room? number A sealed space with less air is filled, not joined

---Joins all the space in a layer that a player fits in by the shortest passages, fills what is too small, and places a start point.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.make_playable.options
---@return Layer? result
function tuff.operations.make_playable(target, options) end

---@class tuff.operations.set_start.options
---@field at Point The cell of air that the player's feet are in
---@field facing? Point The direction of the view

---Sets where a walk begins, which is also the camera of a .vxl map.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.set_start.options
---@return Layer? result
function tuff.operations.set_start(target, options) end

---@class tuff.operations.generate_world.options
---@field recipe? string A recipe's text, or the name of a world that ships with Tuff; the document's own if left out
---@field seed? integer In place of the recipe's
---@field region? number[] Only the part X0,Z0,X1,Z1 or X0,Y0,Z0,X1,Y1,Z1, in metres
---@field keep_edits? boolean Keep what was drawn on the strata or erased

---Makes a layer for each stratum of a recipe. If the document has a world, it makes again the strata that change.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.generate_world.options
---@return Layer? result
function tuff.operations.generate_world(target, options) end

---@class tuff.operations.regenerate_stratum.options
---@field stratum string Its name, its id, or the name of its layer
---@field seed? integer A new seed for this stratum
---@field recipe? string The text of a recipe from which to take this stratum, and nothing else
---@field keep_edits? boolean Keep what was drawn on the strata or erased

---Makes one stratum of a world again, and its neighbours where its passages or transitions reach into them.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.regenerate_stratum.options
---@return Layer? result
function tuff.operations.regenerate_stratum(target, options) end

---@class tuff.operations.stairs.options
---@field at? Point Its lowest corner, unless something is selected
---@field size? Point Along X, Y and Z, unless something is selected
---@field colour? Colour Of the stone
---@field towards? "back"|"front"|"left"|"right" Where it climbs to
---@field rise? integer The height of one step
---@field solid? boolean Fill the space below the steps

---Builds a flight of stairs, in the selection if there is one.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.stairs.options
---@return Layer? result
function tuff.operations.stairs(target, options) end

---@class tuff.operations.arch.options
---@field at? Point Its lowest corner, unless something is selected
---@field size? Point Along X, Y and Z, unless something is selected
---@field colour? Colour Of the stone
---@field curve? "round"|"pointed" The shape of its top
---@field thickness? integer Of the piers, and above the opening

---Builds a wall with an arch through it, in the selection if there is one.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.arch.options
---@return Layer? result
function tuff.operations.arch(target, options) end

---@class tuff.operations.bricks.options
---@field length? integer Of a brick, with its joint
---@field height? integer Of a course, with its joint
---@field brick? Colour The bricks' colour
---@field mortar? Colour The joints' colour
---@field variation? number How much one brick differs from the next
---@field seed? integer Each gives other shades

---Paints bricks and mortar on the layer's surface, or on what is selected.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.bricks.options
---@return Layer? result
function tuff.operations.bricks(target, options) end

---@class tuff.operations.rock.options
---@field roughness? number 0 is a smooth pebble
---@field variant? integer Each is another rock
---@field points Point[] The cells that the brush's centre visits
---@field connect? boolean Join the points with straight lines
---@field pressures? number[] A pen's pressure at each point, from 0 to 1
---@field pressure? "size"|"strength"|"off" What a pen's pressure sets
---@field size? integer The brush's width
---@field mode? "add"|"erase"|"paint"|"lighten"|"darken" Fill empty cells, remove voxels, or recolour voxels
---@field material_only? boolean When painting, give voxels the material and keep their colours
---@field material? integer Palette entry; the document's default if left out
---@field colour? Colour Colour; the palette entry's if left out
---@field block? string A Minecraft block in place of those two, such as oak_stairs[facing=east]
---@field opacity? number How strongly voxels are recoloured
---@field jitter? number How much the colour varies from voxel to voxel
---@field mirror_x? boolean Repeat in a mirror across X
---@field mirror_y? boolean Repeat in a mirror across Y
---@field mirror_z? boolean Repeat in a mirror across Z
---@field mirror_planes? Point A point of the layer that the mirrors pass through, in half voxels

---A faceted boulder.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.rock.options
---@return Layer? result
function tuff.operations.rock(target, options) end

---@class tuff.operations.leaves.options
---@field fullness? number 1 leaves few gaps
---@field points Point[] The cells that the brush's centre visits
---@field connect? boolean Join the points with straight lines
---@field pressures? number[] A pen's pressure at each point, from 0 to 1
---@field pressure? "size"|"strength"|"off" What a pen's pressure sets
---@field size? integer The brush's width
---@field mode? "add"|"erase"|"paint"|"lighten"|"darken" Fill empty cells, remove voxels, or recolour voxels
---@field material_only? boolean When painting, give voxels the material and keep their colours
---@field material? integer Palette entry; the document's default if left out
---@field colour? Colour Colour; the palette entry's if left out
---@field block? string A Minecraft block in place of those two, such as oak_stairs[facing=east]
---@field opacity? number How strongly voxels are recoloured
---@field jitter? number How much the colour varies from voxel to voxel
---@field mirror_x? boolean Repeat in a mirror across X
---@field mirror_y? boolean Repeat in a mirror across Y
---@field mirror_z? boolean Repeat in a mirror across Z
---@field mirror_planes? Point A point of the layer that the mirrors pass through, in half voxels

---A ragged clump, for bushes and crowns.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.leaves.options
---@return Layer? result
function tuff.operations.leaves(target, options) end

---@class tuff.operations.cover.options
---@field kind? "grass"|"snow" Grass colours the ground, and snow lies on it
---@field amount? number Less leaves bare patches
---@field depth? integer How far grass reaches down, or snow piles up
---@field sheltered? boolean Also cover floors that have something above them
---@field all_layers? boolean Each layer that can be edited, not only the active one
---@field seed? integer Each gives other patches

---Grows grass on the top of the layer, or lets snow fall on it.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.cover.options
---@return Layer? result
function tuff.operations.cover(target, options) end

---@class tuff.operations.trees.options
---@field kind? "oak"|"pine"|"mixed" Which trees
---@field count? integer The most that are planted
---@field height? integer Of an average tree
---@field leaves? Colour Of the leaves
---@field bark? Colour Of the trunks
---@field seed? integer Each gives other trees

---Plants trees on top of the layer, or of what is selected, as a new layer.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.trees.options
---@return Layer? result
function tuff.operations.trees(target, options) end

---@class tuff.operations.weathering.options
---@field wear? number How much of the edges is lost
---@field stains? number How dark the streaks are
---@field moss? number How high the moss climbs
---@field moss_colour? Colour Of the moss
---@field seed? integer Each gives other chips and stains

---Chips the edges of the layer, stains it, and grows moss on its lower parts.
---@param target Layer|Layer[]|Document
---@param options? tuff.operations.weathering.options
---@return Layer? result
function tuff.operations.weathering(target, options) end

---@class tuff.generators.cave_blue.options
---@field seed? integer The same seed and options always give the same voxels
---@field mode? "new"|"carve"|"replace" Add a layer, carve the open space out of a layer, or make a generated layer again
---@field keep_edits? boolean When making a layer again, keep what was drawn on it or erased
---@field in_selection? boolean Work in the selection, at the voxel size of the layer
---@field size? integer Along X, and along Z unless there is a depth
---@field height? integer Along Y
---@field depth? integer Along Z; 0 takes the size
---@field origin? Point The box's lowest cell
---@field voxel_size? number Smaller voxels show less of the cave, in finer detail
---@field draft? integer For a quick look, make the same shape of voxels this many times as large
---@field seed_count? integer The number of sites. Each point is air or rock as its nearest site is
---@field air_ratio? number The share of the sites that are air
---@field anisotropy? number Above 1 caverns are low and wide, and below 1 tall and narrow
---@field perlin_octaves? integer The layers of noise on the walls
---@field perlin_amplitude? number The strength of that noise
---@field cell? number The unit of the noise. Walls repeat their bumps about every 16 of these
---@field seal? string The sides of the box that are closed with rock
---@field seal_thickness? number Of that rock at its thinnest, and never less than a voxel
---@field stalactites? number How thickly they hang, with stalagmites beneath
---@field drip_length? number Of the longest stalactites
---@field ramp? Colour[] The rock's colours from top to bottom, in place of the generator's own
---@field bands? number Lay those colours in wavy beds this thick
---@field mottle? number How much the brightness of the ramps varies
---@field floor_ramp? Colour[] The colours of what lies on floors, such as sand, moss or snow
---@field veins? number How much of the rock has glowing veins
---@field vein_ramp? Colour[] Their colours, from the edge to the middle
---@field icy? boolean Make the rock shine like ice
---@field water_level? number Flood the open space up to this height above the bottom of the box
---@field liquid? "water"|"lava" Water is clear and lava glows
---@field water_ramp? Colour[] The colours of its surface, in place of its own
---@field specks? integer Erase loose parts with fewer voxels than this
---@field playable? boolean Join all the space that the player fits in, and fill what is too small
---@field player_width? number Of the box that must get through
---@field player_height? number Of that box
---@field smallest_room? number A sealed space with less air is filled, not joined

---Large angular caverns, from moss at the top through stone to rust.
---@param target Layer|Layer[]|Document
---@param options? tuff.generators.cave_blue.options
---@return Layer result
function tuff.generators.cave_blue(target, options) end

---@class tuff.generators.cave_mag.options
---@field seed? integer The same seed and options always give the same voxels
---@field mode? "new"|"carve"|"replace" Add a layer, carve the open space out of a layer, or make a generated layer again
---@field keep_edits? boolean When making a layer again, keep what was drawn on it or erased
---@field in_selection? boolean Work in the selection, at the voxel size of the layer
---@field size? integer Along X, and along Z unless there is a depth
---@field height? integer Along Y
---@field depth? integer Along Z; 0 takes the size
---@field origin? Point The box's lowest cell
---@field voxel_size? number Smaller voxels show less of the cave, in finer detail
---@field draft? integer For a quick look, make the same shape of voxels this many times as large
---@field seed_count? integer The number of sites. Each point is air or rock as its nearest site is
---@field air_ratio? number The share of the sites that are air
---@field anisotropy? number Above 1 caverns are low and wide, and below 1 tall and narrow
---@field perlin_octaves? integer The layers of noise on the walls
---@field perlin_amplitude? number The strength of that noise
---@field cell? number The unit of the noise. Walls repeat their bumps about every 16 of these
---@field seal? string The sides of the box that are closed with rock
---@field seal_thickness? number Of that rock at its thinnest, and never less than a voxel
---@field stalactites? number How thickly they hang, with stalagmites beneath
---@field drip_length? number Of the longest stalactites
---@field ramp? Colour[] The rock's colours from top to bottom, in place of the generator's own
---@field bands? number Lay those colours in wavy beds this thick
---@field mottle? number How much the brightness of the ramps varies
---@field floor_ramp? Colour[] The colours of what lies on floors, such as sand, moss or snow
---@field veins? number How much of the rock has glowing veins
---@field vein_ramp? Colour[] Their colours, from the edge to the middle
---@field icy? boolean Make the rock shine like ice
---@field water_level? number Flood the open space up to this height above the bottom of the box
---@field liquid? "water"|"lava" Water is clear and lava glows
---@field water_ramp? Colour[] The colours of its surface, in place of its own
---@field specks? integer Erase loose parts with fewer voxels than this
---@field playable? boolean Join all the space that the player fits in, and fill what is too small
---@field player_width? number Of the box that must get through
---@field player_height? number Of that box
---@field smallest_room? number A sealed space with less air is filled, not joined

---Low angular caverns with yellow walls, in magenta rock.
---@param target Layer|Layer[]|Document
---@param options? tuff.generators.cave_mag.options
---@return Layer result
function tuff.generators.cave_mag(target, options) end

---@class tuff.generators.tunnels.options
---@field seed? integer The same seed and options always give the same voxels
---@field mode? "new"|"carve"|"replace" Add a layer, carve the open space out of a layer, or make a generated layer again
---@field keep_edits? boolean When making a layer again, keep what was drawn on it or erased
---@field in_selection? boolean Work in the selection, at the voxel size of the layer
---@field size? integer Along X, and along Z unless there is a depth
---@field height? integer Along Y
---@field depth? integer Along Z; 0 takes the size
---@field origin? Point The box's lowest cell
---@field voxel_size? number Smaller voxels show less of the cave, in finer detail
---@field draft? integer For a quick look, make the same shape of voxels this many times as large
---@field spacing? number Between chambers
---@field level_height? number Between levels of chambers
---@field tunnel_radius? number Half a tunnel's usual width
---@field room_radius? number Half a large chamber's width
---@field winding? number How far tunnels stray from a straight line
---@field loops? number 0 leaves one way between any two chambers, and 1 many
---@field squash? number Above 1 passages are low and wide, and below 1 tall and narrow
---@field roughness? number Of the walls
---@field ledges? number How deeply level shelves and grooves run along the walls
---@field seal? string The sides of the box that are closed with rock
---@field seal_thickness? number Of that rock at its thinnest, and never less than a voxel
---@field stalactites? number How thickly they hang, with stalagmites beneath
---@field drip_length? number Of the longest stalactites
---@field ramp? Colour[] The rock's colours from top to bottom, in place of the generator's own
---@field bands? number Lay those colours in wavy beds this thick
---@field mottle? number How much the brightness of the ramps varies
---@field floor_ramp? Colour[] The colours of what lies on floors, such as sand, moss or snow
---@field veins? number How much of the rock has glowing veins
---@field vein_ramp? Colour[] Their colours, from the edge to the middle
---@field icy? boolean Make the rock shine like ice
---@field water_level? number Flood the open space up to this height above the bottom of the box
---@field liquid? "water"|"lava" Water is clear and lava glows
---@field water_ramp? Colour[] The colours of its surface, in place of its own
---@field specks? integer Erase loose parts with fewer voxels than this
---@field playable? boolean Join all the space that the player fits in, and fill what is too small
---@field player_width? number Of the box that must get through
---@field player_height? number Of that box
---@field smallest_room? number A sealed space with less air is filled, not joined

---Winding tunnels between chambers, on several levels.
---@param target Layer|Layer[]|Document
---@param options? tuff.generators.tunnels.options
---@return Layer result
function tuff.generators.tunnels(target, options) end

---@class tuff.generators.surface.options
---@field seed? integer The same seed and options always give the same voxels
---@field mode? "new"|"carve"|"replace" Add a layer, carve the open space out of a layer, or make a generated layer again
---@field keep_edits? boolean When making a layer again, keep what was drawn on it or erased
---@field in_selection? boolean Work in the selection, at the voxel size of the layer
---@field size? integer Along X, and along Z unless there is a depth
---@field height? integer Along Y
---@field depth? integer Along Z; 0 takes the size
---@field origin? Point The box's lowest cell
---@field voxel_size? number Smaller voxels show less of the cave, in finer detail
---@field draft? integer For a quick look, make the same shape of voxels this many times as large
---@field hill_size? number From one hill to the next
---@field relief? number How much of the room above the water hills may take
---@field land? number About how much lies above the water
---@field cliffs? number 0 gives rolling hills, and 1 tablelands
---@field island? boolean Let the land sink towards the sides of the box
---@field crags? number How rough steep rock is
---@field soil? number The depth of earth under the grass
---@field snow? number How far down from the top of the box snow lies
---@field grass_ramp? Colour[] The colours of level ground
---@field soil_ramp? Colour[] Of the earth beneath it
---@field sand_ramp? Colour[] From deep water to the top of the beach
---@field rock_ramp? Colour[] Of the beds that show in steep rock
---@field water_level? number Flood the open space up to this height above the bottom of the box
---@field liquid? "water"|"lava" Water is clear and lava glows
---@field water_ramp? Colour[] The colours of its surface, in place of its own
---@field specks? integer Erase loose parts with fewer voxels than this
---@field playable? boolean Join all the space that the player fits in, and fill what is too small
---@field player_width? number Of the box that must get through
---@field player_height? number Of that box
---@field smallest_room? number A sealed space with less air is filled, not joined

---Hills, cliffs and beaches, with grass and soil over rock.
---@param target Layer|Layer[]|Document
---@param options? tuff.generators.surface.options
---@return Layer result
function tuff.generators.surface(target, options) end

---@class tuff.generators.islands.options
---@field seed? integer The same seed and options always give the same voxels
---@field mode? "new"|"carve"|"replace" Add a layer, carve the open space out of a layer, or make a generated layer again
---@field keep_edits? boolean When making a layer again, keep what was drawn on it or erased
---@field in_selection? boolean Work in the selection, at the voxel size of the layer
---@field size? integer Along X, and along Z unless there is a depth
---@field height? integer Along Y
---@field depth? integer Along Z; 0 takes the size
---@field origin? Point The box's lowest cell
---@field voxel_size? number Smaller voxels show less of the cave, in finer detail
---@field draft? integer For a quick look, make the same shape of voxels this many times as large
---@field spacing? number Between large islands
---@field crowding? number The share of the places that have an island
---@field hang? number How far their undersides reach down
---@field hills? number How high their ground rises
---@field crags? number How rough steep rock is
---@field soil? number The depth of earth under the grass
---@field snow? number How far down from the top of the box snow lies
---@field grass_ramp? Colour[] The colours of level ground
---@field soil_ramp? Colour[] Of the earth beneath it
---@field sand_ramp? Colour[] From deep water to the top of the beach
---@field rock_ramp? Colour[] Of the beds that show in steep rock
---@field water_level? number Flood the open space up to this height above the bottom of the box
---@field liquid? "water"|"lava" Water is clear and lava glows
---@field water_ramp? Colour[] The colours of its surface, in place of its own
---@field specks? integer Erase loose parts with fewer voxels than this
---@field playable? boolean Join all the space that the player fits in, and fill what is too small
---@field player_width? number Of the box that must get through
---@field player_height? number Of that box
---@field smallest_room? number A sealed space with less air is filled, not joined

---Grassy islands in the air, with rock that hangs beneath them.
---@param target Layer|Layer[]|Document
---@param options? tuff.generators.islands.options
---@return Layer result
function tuff.generators.islands(target, options) end

---@class tuff.generators.maze.options
---@field seed? integer The same seed and options always give the same voxels
---@field mode? "new"|"carve"|"replace" Add a layer, carve the open space out of a layer, or make a generated layer again
---@field keep_edits? boolean When making a layer again, keep what was drawn on it or erased
---@field in_selection? boolean Work in the selection, at the voxel size of the layer
---@field size? integer Along X, and along Z unless there is a depth
---@field height? integer Along Y
---@field depth? integer Along Z; 0 takes the size
---@field origin? Point The box's lowest cell
---@field voxel_size? number Smaller voxels show less of the cave, in finer detail
---@field draft? integer For a quick look, make the same shape of voxels this many times as large
---@field passage? number The width of a passage
---@field wall? number The thickness of a wall
---@field loops? number How many walls are left out
---@field wall_colour? Colour Of the walls
---@field floor_colour? Colour Of the floor
---@field water_level? number Flood the open space up to this height above the bottom of the box
---@field liquid? "water"|"lava" Water is clear and lava glows
---@field water_ramp? Colour[] The colours of its surface, in place of its own
---@field specks? integer Erase loose parts with fewer voxels than this
---@field playable? boolean Join all the space that the player fits in, and fill what is too small
---@field player_width? number Of the box that must get through
---@field player_height? number Of that box
---@field smallest_room? number A sealed space with less air is filled, not joined

---Walls on a floor, with a way in at the back and a way out at the front.
---@param target Layer|Layer[]|Document
---@param options? tuff.generators.maze.options
---@return Layer result
function tuff.generators.maze(target, options) end

---@class tuff.formats.tuff.read.options

---Reads Tuff document.
---@param path string
---@param options? tuff.formats.tuff.read.options
---@return Document result
function tuff.formats.tuff.read(path, options) end

---@class tuff.formats.tuff.write.options

---Writes Tuff document.
---@param document Document
---@param path string
---@param options? tuff.formats.tuff.write.options
---@return string[] result
function tuff.formats.tuff.write(document, path, options) end

---@class tuff.formats.magicavoxel_vox.read.options

---Reads MagicaVoxel scene.
---@param path string
---@param options? tuff.formats.magicavoxel_vox.read.options
---@return Document result
function tuff.formats.magicavoxel_vox.read(path, options) end

---@class tuff.formats.magicavoxel_vox.write.options
---@field merge? boolean Merge the visible layers, for programs that read only the simplest scenes
---@field clip? string The clip to write, which is baked into frames if keys cannot hold it. Without it, the first clip is written if they can

---Writes MagicaVoxel scene.
---@param document Document
---@param path string
---@param options? tuff.formats.magicavoxel_vox.write.options
---@return string[] result
function tuff.formats.magicavoxel_vox.write(document, path, options) end

---@class tuff.formats.pvox.read.options

---Reads PVOX chunks.
---@param path string
---@param options? tuff.formats.pvox.read.options
---@return Document result
function tuff.formats.pvox.read(path, options) end

---@class tuff.formats.pvox.write.options
---@field element_size? "1"|"2"|"4" Bytes a voxel: 4 stores colour and material; 1 and 2 store material ids
---@field ids? "auto"|"material"|"colour" Where only ids are stored: a voxel's material, that of the nearest colour, or with auto the material if the voxel was drawn with it

---Writes PVOX chunks.
---@param document Document
---@param path string
---@param options? tuff.formats.pvox.write.options
---@return string[] result
function tuff.formats.pvox.write(document, path, options) end

---@class tuff.formats.sponge_schem.read.options
---@field detail? "1"|"4"|"8" With 4 or 8, stairs, fences and the like have their shapes, for a render or a game. The voxels are then no blocks

---Reads Minecraft schematic for WorldEdit.
---@param path string
---@param options? tuff.formats.sponge_schem.read.options
---@return Document result
function tuff.formats.sponge_schem.read(path, options) end

---@class tuff.formats.sponge_schem.write.options
---@field blocks? "all"|"survival"|"concrete"|"wool"|"own" The blocks that colours are matched to. Survival leaves out the rare ones
---@field own_blocks? string Your own set, with commas between, such as stone, oak_planks, sand
---@field dither? boolean Mix two blocks for a colour that lies between them
---@field sponge_version? "2"|"3" WorldEdit reads 3 from 7.3 on, and 2 in every version 7

---Writes Minecraft schematic for WorldEdit.
---@param document Document
---@param path string
---@param options? tuff.formats.sponge_schem.write.options
---@return string[] result
function tuff.formats.sponge_schem.write(document, path, options) end

---@class tuff.formats.litematic.read.options
---@field detail? "1"|"4"|"8" With 4 or 8, stairs, fences and the like have their shapes, for a render or a game. The voxels are then no blocks

---Reads Minecraft schematic for Litematica.
---@param path string
---@param options? tuff.formats.litematic.read.options
---@return Document result
function tuff.formats.litematic.read(path, options) end

---@class tuff.formats.litematic.write.options
---@field blocks? "all"|"survival"|"concrete"|"wool"|"own" The blocks that colours are matched to. Survival leaves out the rare ones
---@field own_blocks? string Your own set, with commas between, such as stone, oak_planks, sand
---@field dither? boolean Mix two blocks for a colour that lies between them

---Writes Minecraft schematic for Litematica.
---@param document Document
---@param path string
---@param options? tuff.formats.litematic.write.options
---@return string[] result
function tuff.formats.litematic.write(document, path, options) end

---@class tuff.formats.minecraft_structure.read.options
---@field detail? "1"|"4"|"8" With 4 or 8, stairs, fences and the like have their shapes, for a render or a game. The voxels are then no blocks

---Reads Minecraft structure.
---@param path string
---@param options? tuff.formats.minecraft_structure.read.options
---@return Document result
function tuff.formats.minecraft_structure.read(path, options) end

---@class tuff.formats.minecraft_structure.write.options
---@field blocks? "all"|"survival"|"concrete"|"wool"|"own" The blocks that colours are matched to. Survival leaves out the rare ones
---@field own_blocks? string Your own set, with commas between, such as stone, oak_planks, sand
---@field dither? boolean Mix two blocks for a colour that lies between them
---@field air? boolean Clear the build's box of whatever the world has there

---Writes Minecraft structure.
---@param document Document
---@param path string
---@param options? tuff.formats.minecraft_structure.write.options
---@return string[] result
function tuff.formats.minecraft_structure.write(document, path, options) end

---@class tuff.formats.minecraft_data_pack.write.options
---@field blocks? "all"|"survival"|"concrete"|"wool"|"own" The blocks that colours are matched to. Survival leaves out the rare ones
---@field own_blocks? string Your own set, with commas between, such as stone, oak_planks, sand
---@field dither? boolean Mix two blocks for a colour that lies between them
---@field air? boolean Clear the build's box of whatever the world has there

---Writes Minecraft data pack.
---@param document Document
---@param path string
---@param options? tuff.formats.minecraft_data_pack.write.options
---@return string[] result
function tuff.formats.minecraft_data_pack.write(document, path, options) end

---@class tuff.formats.bedrock_structure.read.options
---@field detail? "1"|"4"|"8" With 4 or 8, stairs, fences and the like have their shapes, for a render or a game. The voxels are then no blocks

---Reads Minecraft Bedrock structure.
---@param path string
---@param options? tuff.formats.bedrock_structure.read.options
---@return Document result
function tuff.formats.bedrock_structure.read(path, options) end

---@class tuff.formats.bedrock_structure.write.options
---@field blocks? "all"|"survival"|"concrete"|"wool"|"own" The blocks that colours are matched to. Survival leaves out the rare ones
---@field own_blocks? string Your own set, with commas between, such as stone, oak_planks, sand
---@field dither? boolean Mix two blocks for a colour that lies between them

---Writes Minecraft Bedrock structure.
---@param document Document
---@param path string
---@param options? tuff.formats.bedrock_structure.write.options
---@return string[] result
function tuff.formats.bedrock_structure.write(document, path, options) end

---@class tuff.formats.mcedit_schematic.read.options
---@field detail? "1"|"4"|"8" With 4 or 8, stairs, fences and the like have their shapes, for a render or a game. The voxels are then no blocks

---Reads Minecraft schematic for 1.12.
---@param path string
---@param options? tuff.formats.mcedit_schematic.read.options
---@return Document result
function tuff.formats.mcedit_schematic.read(path, options) end

---@class tuff.formats.mcedit_schematic.write.options
---@field blocks? "all"|"survival"|"concrete"|"wool"|"own" The blocks that colours are matched to. Survival leaves out the rare ones
---@field own_blocks? string Your own set, with commas between, such as stone, oak_planks, sand
---@field dither? boolean Mix two blocks for a colour that lies between them

---Writes Minecraft schematic for 1.12.
---@param document Document
---@param path string
---@param options? tuff.formats.mcedit_schematic.write.options
---@return string[] result
function tuff.formats.mcedit_schematic.write(document, path, options) end

---@class tuff.formats.minecraft_region.read.options
---@field corner? Point A corner of the box to open, as the game shows it with F3. Without it, the box is the whole region
---@field opposite_corner? Point The other corner, which is in the box too
---@field detail? "1"|"4"|"8" With 4 or 8, stairs, fences and the like have their shapes, for a render or a game. The voxels are then no blocks

---Reads Minecraft region.
---@param path string
---@param options? tuff.formats.minecraft_region.read.options
---@return Document result
function tuff.formats.minecraft_region.read(path, options) end

---@class tuff.formats.minecraft_world.read.options
---@field dimension? "overworld"|"nether"|"end" Which of the world's three
---@field corner? Point A corner of the box to open, as the game shows it with F3. Without it, the box is 128 blocks wide around the player
---@field opposite_corner? Point The other corner, which is in the box too
---@field detail? "1"|"4"|"8" With 4 or 8, stairs, fences and the like have their shapes, for a render or a game. The voxels are then no blocks

---Reads Minecraft world.
---@param path string
---@param options? tuff.formats.minecraft_world.read.options
---@return Document result
function tuff.formats.minecraft_world.read(path, options) end

---@class tuff.formats.voxedit_vxm.read.options

---Reads VoxEdit model.
---@param path string
---@param options? tuff.formats.voxedit_vxm.read.options
---@return Document result
function tuff.formats.voxedit_vxm.read(path, options) end

---@class tuff.formats.voxedit_vxm.write.options
---@field merge? boolean Merge the visible layers, for programs that read only the simplest scenes

---Writes VoxEdit model.
---@param document Document
---@param path string
---@param options? tuff.formats.voxedit_vxm.write.options
---@return string[] result
function tuff.formats.voxedit_vxm.write(document, path, options) end

---@class tuff.formats.voxedit_vxr.read.options

---Reads VoxEdit rig.
---@param path string
---@param options? tuff.formats.voxedit_vxr.read.options
---@return Document result
function tuff.formats.voxedit_vxr.read(path, options) end

---@class tuff.formats.vengi.read.options

---Reads vengi scene.
---@param path string
---@param options? tuff.formats.vengi.read.options
---@return Document result
function tuff.formats.vengi.read(path, options) end

---@class tuff.formats.binvox.read.options

---Reads binvox grid.
---@param path string
---@param options? tuff.formats.binvox.read.options
---@return Document result
function tuff.formats.binvox.read(path, options) end

---@class tuff.formats.binvox.write.options

---Writes binvox grid.
---@param document Document
---@param path string
---@param options? tuff.formats.binvox.write.options
---@return string[] result
function tuff.formats.binvox.write(document, path, options) end

---@class tuff.formats.qubicle_qbt.read.options

---Reads Qubicle tree.
---@param path string
---@param options? tuff.formats.qubicle_qbt.read.options
---@return Document result
function tuff.formats.qubicle_qbt.read(path, options) end

---@class tuff.formats.qubicle_qbt.write.options
---@field merge? boolean Merge the visible layers, for programs that read only the simplest scenes

---Writes Qubicle tree.
---@param document Document
---@param path string
---@param options? tuff.formats.qubicle_qbt.write.options
---@return string[] result
function tuff.formats.qubicle_qbt.write(document, path, options) end

---@class tuff.formats.qubicle_qbcl.read.options

---Reads Qubicle project.
---@param path string
---@param options? tuff.formats.qubicle_qbcl.read.options
---@return Document result
function tuff.formats.qubicle_qbcl.read(path, options) end

---@class tuff.formats.qubicle_qef.read.options

---Reads Qubicle exchange.
---@param path string
---@param options? tuff.formats.qubicle_qef.read.options
---@return Document result
function tuff.formats.qubicle_qef.read(path, options) end

---@class tuff.formats.goxel_gox.read.options

---Reads Goxel scene.
---@param path string
---@param options? tuff.formats.goxel_gox.read.options
---@return Document result
function tuff.formats.goxel_gox.read(path, options) end

---@class tuff.formats.goxel_gox.write.options
---@field merge? boolean Merge the visible layers, for programs that read only the simplest scenes

---Writes Goxel scene.
---@param document Document
---@param path string
---@param options? tuff.formats.goxel_gox.write.options
---@return string[] result
function tuff.formats.goxel_gox.write(document, path, options) end

---@class tuff.formats.kv6.read.options

---Reads Voxlap sprite.
---@param path string
---@param options? tuff.formats.kv6.read.options
---@return Document result
function tuff.formats.kv6.read(path, options) end

---@class tuff.formats.kv6.write.options

---Writes Voxlap sprite.
---@param document Document
---@param path string
---@param options? tuff.formats.kv6.write.options
---@return string[] result
function tuff.formats.kv6.write(document, path, options) end

---@class tuff.formats.kvx.read.options

---Reads Build engine model.
---@param path string
---@param options? tuff.formats.kvx.read.options
---@return Document result
function tuff.formats.kvx.read(path, options) end

---@class tuff.formats.kvx.write.options

---Writes Build engine model.
---@param document Document
---@param path string
---@param options? tuff.formats.kvx.write.options
---@return string[] result
function tuff.formats.kvx.write(document, path, options) end

---@class tuff.formats.slab6_vox.read.options

---Reads Slab6 model.
---@param path string
---@param options? tuff.formats.slab6_vox.read.options
---@return Document result
function tuff.formats.slab6_vox.read(path, options) end

---@class tuff.formats.qubicle_qb.read.options

---Reads Qubicle model.
---@param path string
---@param options? tuff.formats.qubicle_qb.read.options
---@return Document result
function tuff.formats.qubicle_qb.read(path, options) end

---@class tuff.formats.qubicle_qb.write.options
---@field merge? boolean Merge the visible layers, for programs that read only the simplest scenes

---Writes Qubicle model.
---@param document Document
---@param path string
---@param options? tuff.formats.qubicle_qb.write.options
---@return string[] result
function tuff.formats.qubicle_qb.write(document, path, options) end

---@class tuff.formats.voxel3d.read.options

---Reads Polyphase Voxel3D.
---@param path string
---@param options? tuff.formats.voxel3d.read.options
---@return Document result
function tuff.formats.voxel3d.read(path, options) end

---@class tuff.formats.voxel3d.write.options
---@field ids? "auto"|"material"|"colour" Where only ids are stored: a voxel's material, that of the nearest colour, or with auto the material if the voxel was drawn with it

---Writes Polyphase Voxel3D.
---@param document Document
---@param path string
---@param options? tuff.formats.voxel3d.write.options
---@return string[] result
function tuff.formats.voxel3d.write(document, path, options) end

---@class tuff.formats.glb.read.options
---@field resolution? integer Voxels along the mesh's longest side
---@field voxel_size? number The edge of a voxel, in place of a resolution
---@field fill? "solid"|"surface" All that the mesh encloses, or a shell one voxel thick
---@field source_up? "y"|"z" The file's axis that points up, which for STL is z
---@field sampling? "average"|"centre" The average colour over a voxel, or that at its centre, which mixes no new colours
---@field objects? "separate"|"merged" A layer for each named object, or one for all

---Reads glTF binary.
---@param path string
---@param options? tuff.formats.glb.read.options
---@return Document result
function tuff.formats.glb.read(path, options) end

---@class tuff.formats.glb.write.options
---@field preset? "none"|"godot"|"unity"|"unreal"|"blender"|"threejs" The program whose names and defaults to follow
---@field collider? "none"|"auto"|"boxes"|"mesh"|"box" What suits each layer, boxes that fill the voxels exactly, a triangle mesh, or one box around each mesh. For Godot, a level with a start point defaults to auto
---@field collider_surface? "auto"|"exact"|"smooth" Whether a mesh collider has the voxels' steps, or slopes that a player can walk up. With auto, it is smooth on a level
---@field pivot? "authored"|"bottom-centre"|"centre"|"layer" What becomes the origin: the document's, a point of the model's box, or the top layer's pivot
---@field voxel_size? number The edge of the finest layer's voxels; the document's if left out
---@field topology? "polygons"|"quads"|"cubes"|"smooth" The fewest triangles without cracks, merged rectangles, a square for each face, or marching cubes
---@field merge? boolean Merge the layers into one mesh, with no animation
---@field animation? boolean Write the clips and flipbooks, not only the rest pose
---@field rig? "nodes"|"skinned" A node for each moving part, or one skinned mesh for each character. Godot, Unity and Unreal default to skinned, as FBX does
---@field split_layers? boolean Write a file for each layer, as NAME_LAYER
---@field skip_cavities? boolean Leave out the faces inside sealed spaces
---@field skip_sides? string Leave out the faces that point these ways
---@field lods? integer Further levels of detail, each half as fine
---@field tile_size? integer Split each mesh into cubes of this edge
---@field rings? integer Of a smooth world: rings around a point, each half as fine as the last
---@field ring_radius? number How far full detail reaches. Each ring reaches twice as far
---@field ring_centre? number[] X,Y,Z in metres of the world; where its first passage begins if left out
---@field colour? "atlas"|"palette"|"vertex" A picture of the faces, a texture with a swatch of each colour, or vertex colours
---@field occlusion? boolean Bake ambient occlusion into the colours
---@field bake_light? boolean Trace the stage's light and shadows into the texture, for an unlit game or the web
---@field texels? integer Texture pixels along a voxel's edge. With 4 or 8, colours survive an engine's compression
---@field padding? integer The margin that keeps colours from bleeding
---@field texture_size? integer The longest side of a texture, rounded down to a power of two
---@field lightmap? boolean Add a second UV set, without overlaps, for baked light

---Writes glTF binary.
---@param document Document
---@param path string
---@param options? tuff.formats.glb.write.options
---@return string[] result
function tuff.formats.glb.write(document, path, options) end

---@class tuff.formats.gltf.read.options
---@field resolution? integer Voxels along the mesh's longest side
---@field voxel_size? number The edge of a voxel, in place of a resolution
---@field fill? "solid"|"surface" All that the mesh encloses, or a shell one voxel thick
---@field source_up? "y"|"z" The file's axis that points up, which for STL is z
---@field sampling? "average"|"centre" The average colour over a voxel, or that at its centre, which mixes no new colours
---@field objects? "separate"|"merged" A layer for each named object, or one for all

---Reads glTF text.
---@param path string
---@param options? tuff.formats.gltf.read.options
---@return Document result
function tuff.formats.gltf.read(path, options) end

---@class tuff.formats.gltf.write.options
---@field preset? "none"|"godot"|"unity"|"unreal"|"blender"|"threejs" The program whose names and defaults to follow
---@field collider? "none"|"auto"|"boxes"|"mesh"|"box" What suits each layer, boxes that fill the voxels exactly, a triangle mesh, or one box around each mesh. For Godot, a level with a start point defaults to auto
---@field collider_surface? "auto"|"exact"|"smooth" Whether a mesh collider has the voxels' steps, or slopes that a player can walk up. With auto, it is smooth on a level
---@field pivot? "authored"|"bottom-centre"|"centre"|"layer" What becomes the origin: the document's, a point of the model's box, or the top layer's pivot
---@field voxel_size? number The edge of the finest layer's voxels; the document's if left out
---@field topology? "polygons"|"quads"|"cubes"|"smooth" The fewest triangles without cracks, merged rectangles, a square for each face, or marching cubes
---@field merge? boolean Merge the layers into one mesh, with no animation
---@field animation? boolean Write the clips and flipbooks, not only the rest pose
---@field rig? "nodes"|"skinned" A node for each moving part, or one skinned mesh for each character. Godot, Unity and Unreal default to skinned, as FBX does
---@field split_layers? boolean Write a file for each layer, as NAME_LAYER
---@field skip_cavities? boolean Leave out the faces inside sealed spaces
---@field skip_sides? string Leave out the faces that point these ways
---@field lods? integer Further levels of detail, each half as fine
---@field tile_size? integer Split each mesh into cubes of this edge
---@field rings? integer Of a smooth world: rings around a point, each half as fine as the last
---@field ring_radius? number How far full detail reaches. Each ring reaches twice as far
---@field ring_centre? number[] X,Y,Z in metres of the world; where its first passage begins if left out
---@field colour? "atlas"|"palette"|"vertex" A picture of the faces, a texture with a swatch of each colour, or vertex colours
---@field occlusion? boolean Bake ambient occlusion into the colours
---@field bake_light? boolean Trace the stage's light and shadows into the texture, for an unlit game or the web
---@field texels? integer Texture pixels along a voxel's edge. With 4 or 8, colours survive an engine's compression
---@field padding? integer The margin that keeps colours from bleeding
---@field texture_size? integer The longest side of a texture, rounded down to a power of two
---@field lightmap? boolean Add a second UV set, without overlaps, for baked light

---Writes glTF text.
---@param document Document
---@param path string
---@param options? tuff.formats.gltf.write.options
---@return string[] result
function tuff.formats.gltf.write(document, path, options) end

---@class tuff.formats.fbx.write.options
---@field preset? "none"|"godot"|"unity"|"unreal"|"blender"|"threejs" The program whose names and defaults to follow
---@field collider? "none"|"auto"|"boxes"|"mesh"|"box" What suits each layer, boxes that fill the voxels exactly, a triangle mesh, or one box around each mesh. For Godot, a level with a start point defaults to auto
---@field collider_surface? "auto"|"exact"|"smooth" Whether a mesh collider has the voxels' steps, or slopes that a player can walk up. With auto, it is smooth on a level
---@field pivot? "authored"|"bottom-centre"|"centre"|"layer" What becomes the origin: the document's, a point of the model's box, or the top layer's pivot
---@field voxel_size? number The edge of the finest layer's voxels; the document's if left out
---@field topology? "polygons"|"quads"|"cubes"|"smooth" The fewest triangles without cracks, merged rectangles, a square for each face, or marching cubes
---@field merge? boolean Merge the layers into one mesh, with no animation
---@field animation? boolean Write the clips and flipbooks, not only the rest pose
---@field rig? "nodes"|"skinned" A node for each moving part, or one skinned mesh for each character. Godot, Unity and Unreal default to skinned, as FBX does
---@field split_layers? boolean Write a file for each layer, as NAME_LAYER
---@field skip_cavities? boolean Leave out the faces inside sealed spaces
---@field skip_sides? string Leave out the faces that point these ways
---@field lods? integer Further levels of detail, each half as fine
---@field tile_size? integer Split each mesh into cubes of this edge
---@field rings? integer Of a smooth world: rings around a point, each half as fine as the last
---@field ring_radius? number How far full detail reaches. Each ring reaches twice as far
---@field ring_centre? number[] X,Y,Z in metres of the world; where its first passage begins if left out
---@field colour? "atlas"|"palette"|"vertex" A picture of the faces, a texture with a swatch of each colour, or vertex colours
---@field occlusion? boolean Bake ambient occlusion into the colours
---@field bake_light? boolean Trace the stage's light and shadows into the texture, for an unlit game or the web
---@field texels? integer Texture pixels along a voxel's edge. With 4 or 8, colours survive an engine's compression
---@field padding? integer The margin that keeps colours from bleeding
---@field texture_size? integer The longest side of a texture, rounded down to a power of two
---@field lightmap? boolean Add a second UV set, without overlaps, for baked light

---Writes FBX.
---@param document Document
---@param path string
---@param options? tuff.formats.fbx.write.options
---@return string[] result
function tuff.formats.fbx.write(document, path, options) end

---@class tuff.formats.obj.read.options
---@field resolution? integer Voxels along the mesh's longest side
---@field voxel_size? number The edge of a voxel, in place of a resolution
---@field fill? "solid"|"surface" All that the mesh encloses, or a shell one voxel thick
---@field source_up? "y"|"z" The file's axis that points up, which for STL is z
---@field sampling? "average"|"centre" The average colour over a voxel, or that at its centre, which mixes no new colours
---@field objects? "separate"|"merged" A layer for each named object, or one for all
---@field material_colours? "srgb"|"linear" How the MTL file's plain colours are meant. Blender writes linear ones, which look too dark as sRGB

---Reads Wavefront OBJ.
---@param path string
---@param options? tuff.formats.obj.read.options
---@return Document result
function tuff.formats.obj.read(path, options) end

---@class tuff.formats.obj.write.options
---@field pivot? "authored"|"bottom-centre"|"centre"|"layer" What becomes the origin: the document's, a point of the model's box, or the top layer's pivot
---@field voxel_size? number The edge of the finest layer's voxels; the document's if left out
---@field up? "y"|"z" The axis that points up
---@field topology? "polygons"|"quads"|"cubes"|"smooth" The fewest triangles without cracks, merged rectangles, a square for each face, or marching cubes
---@field merge? boolean Merge the layers into one mesh, with no animation
---@field split_layers? boolean Write a file for each layer, as NAME_LAYER
---@field skip_cavities? boolean Leave out the faces inside sealed spaces
---@field skip_sides? string Leave out the faces that point these ways
---@field lods? integer Further levels of detail, each half as fine
---@field tile_size? integer Split each mesh into cubes of this edge
---@field rings? integer Of a smooth world: rings around a point, each half as fine as the last
---@field ring_radius? number How far full detail reaches. Each ring reaches twice as far
---@field ring_centre? number[] X,Y,Z in metres of the world; where its first passage begins if left out
---@field colour? "atlas"|"palette"|"vertex" A picture of the faces, a texture with a swatch of each colour, or vertex colours
---@field occlusion? boolean Bake ambient occlusion into the colours
---@field bake_light? boolean Trace the stage's light and shadows into the texture, for an unlit game or the web
---@field texels? integer Texture pixels along a voxel's edge. With 4 or 8, colours survive an engine's compression
---@field padding? integer The margin that keeps colours from bleeding
---@field texture_size? integer The longest side of a texture, rounded down to a power of two

---Writes Wavefront OBJ.
---@param document Document
---@param path string
---@param options? tuff.formats.obj.write.options
---@return string[] result
function tuff.formats.obj.write(document, path, options) end

---@class tuff.formats.ply.read.options
---@field resolution? integer Voxels along the mesh's longest side
---@field voxel_size? number The edge of a voxel, in place of a resolution
---@field fill? "solid"|"surface" All that the mesh encloses, or a shell one voxel thick
---@field source_up? "y"|"z" The file's axis that points up, which for STL is z
---@field sampling? "average"|"centre" The average colour over a voxel, or that at its centre, which mixes no new colours
---@field objects? "separate"|"merged" A layer for each named object, or one for all

---Reads PLY.
---@param path string
---@param options? tuff.formats.ply.read.options
---@return Document result
function tuff.formats.ply.read(path, options) end

---@class tuff.formats.ply.write.options
---@field pivot? "authored"|"bottom-centre"|"centre"|"layer" What becomes the origin: the document's, a point of the model's box, or the top layer's pivot
---@field voxel_size? number The edge of the finest layer's voxels; the document's if left out
---@field up? "y"|"z" The axis that points up
---@field topology? "polygons"|"quads"|"cubes"|"smooth" The fewest triangles without cracks, merged rectangles, a square for each face, or marching cubes
---@field split_layers? boolean Write a file for each layer, as NAME_LAYER
---@field skip_cavities? boolean Leave out the faces inside sealed spaces
---@field skip_sides? string Leave out the faces that point these ways
---@field lods? integer Further levels of detail, each half as fine
---@field rings? integer Of a smooth world: rings around a point, each half as fine as the last
---@field ring_radius? number How far full detail reaches. Each ring reaches twice as far
---@field ring_centre? number[] X,Y,Z in metres of the world; where its first passage begins if left out
---@field occlusion? boolean Bake ambient occlusion into the colours

---Writes PLY.
---@param document Document
---@param path string
---@param options? tuff.formats.ply.write.options
---@return string[] result
function tuff.formats.ply.write(document, path, options) end

---@class tuff.formats.stl.read.options
---@field resolution? integer Voxels along the mesh's longest side
---@field voxel_size? number The edge of a voxel, in place of a resolution
---@field fill? "solid"|"surface" All that the mesh encloses, or a shell one voxel thick
---@field source_up? "y"|"z" The file's axis that points up, which for STL is z
---@field sampling? "average"|"centre" The average colour over a voxel, or that at its centre, which mixes no new colours
---@field objects? "separate"|"merged" A layer for each named object, or one for all

---Reads STL.
---@param path string
---@param options? tuff.formats.stl.read.options
---@return Document result
function tuff.formats.stl.read(path, options) end

---@class tuff.formats.stl.write.options
---@field pivot? "authored"|"bottom-centre"|"centre"|"layer" What becomes the origin: the document's, a point of the model's box, or the top layer's pivot
---@field voxel_size? number The edge of the finest layer's voxels; the document's if left out
---@field up? "y"|"z" The axis that points up
---@field topology? "polygons"|"quads"|"cubes"|"smooth" The fewest triangles without cracks, merged rectangles, a square for each face, or marching cubes
---@field split_layers? boolean Write a file for each layer, as NAME_LAYER
---@field skip_cavities? boolean Leave out the faces inside sealed spaces
---@field skip_sides? string Leave out the faces that point these ways
---@field lods? integer Further levels of detail, each half as fine
---@field rings? integer Of a smooth world: rings around a point, each half as fine as the last
---@field ring_radius? number How far full detail reaches. Each ring reaches twice as far
---@field ring_centre? number[] X,Y,Z in metres of the world; where its first passage begins if left out

---Writes STL.
---@param document Document
---@param path string
---@param options? tuff.formats.stl.write.options
---@return string[] result
function tuff.formats.stl.write(document, path, options) end

---@class tuff.formats.breakable_glb.write.options
---@field pieces? integer Cutting stops at this many or more, since one cut may give several
---@field seed? integer Another seed gives other cuts
---@field style? "voxel"|"plane" Blocky pieces that can be edited, or sharp cuts for export
---@field size_spread? number How often a smaller piece is cut before the largest
---@field weak_axis? number How surely a piece is cut across its length
---@field plane_jitter? number How far off a piece's centre a cut may lie, as a share of its length
---@field min_fraction? number Pieces under this share of the model's size are not cut. Lower it for more
---@field max_depth? integer Pieces that come from this many cuts are not cut again
---@field joined_by? "corners"|"faces" Voxels are one part if they touch at all, or as in a print only if they share a face
---@field bore_from? Point The cell where a bore enters, before the cutting
---@field bore_to? Point The cell where it leaves
---@field radius? number From the bore's axis to the corners of its entry
---@field sides? integer Of the bore
---@field jaggedness? number How far a side may bite inwards
---@field flare? number The exit is 1 + this times as wide as the entry
---@field shatter? integer The pieces of the plug that a bore removes
---@field interior? "voxels"|"material" What sharp cuts show: the colours of the voxels inside, or one material
---@field interior_colour? Colour Of that material
---@field relief? number How rough sharp cuts look. They still fit
---@field rounding? number How round a piece looks once it has come loose
---@field collider? "auto"|"cells"|"hull"|"box"|"none" Convex cells that fill each piece exactly, one hull or one box around it, or none. With auto, it is cells unless they would be too many
---@field density? number Gives each piece its mass
---@field preset? "none"|"godot"|"unity"|"unreal"|"blender"|"threejs" The program whose names and defaults to follow
---@field voxel_size? number The edge of the finest layer's voxels; the document's if left out
---@field pivot? "authored"|"bottom-centre"|"centre"|"layer" What becomes the origin: the document's, a point of the model's box, or the top layer's pivot
---@field colour? "atlas"|"palette"|"vertex" A picture of the faces, a texture with a swatch of each colour, or vertex colours
---@field texels? integer Texture pixels along a voxel's edge. With 4 or 8, colours survive an engine's compression
---@field padding? integer The margin that keeps colours from bleeding
---@field texture_size? integer The longest side of a texture, rounded down to a power of two

---Writes Breakable glTF binary.
---@param document Document
---@param path string
---@param options? tuff.formats.breakable_glb.write.options
---@return string[] result
function tuff.formats.breakable_glb.write(document, path, options) end

---@class tuff.formats.breakable_gltf.write.options
---@field pieces? integer Cutting stops at this many or more, since one cut may give several
---@field seed? integer Another seed gives other cuts
---@field style? "voxel"|"plane" Blocky pieces that can be edited, or sharp cuts for export
---@field size_spread? number How often a smaller piece is cut before the largest
---@field weak_axis? number How surely a piece is cut across its length
---@field plane_jitter? number How far off a piece's centre a cut may lie, as a share of its length
---@field min_fraction? number Pieces under this share of the model's size are not cut. Lower it for more
---@field max_depth? integer Pieces that come from this many cuts are not cut again
---@field joined_by? "corners"|"faces" Voxels are one part if they touch at all, or as in a print only if they share a face
---@field bore_from? Point The cell where a bore enters, before the cutting
---@field bore_to? Point The cell where it leaves
---@field radius? number From the bore's axis to the corners of its entry
---@field sides? integer Of the bore
---@field jaggedness? number How far a side may bite inwards
---@field flare? number The exit is 1 + this times as wide as the entry
---@field shatter? integer The pieces of the plug that a bore removes
---@field interior? "voxels"|"material" What sharp cuts show: the colours of the voxels inside, or one material
---@field interior_colour? Colour Of that material
---@field relief? number How rough sharp cuts look. They still fit
---@field rounding? number How round a piece looks once it has come loose
---@field collider? "auto"|"cells"|"hull"|"box"|"none" Convex cells that fill each piece exactly, one hull or one box around it, or none. With auto, it is cells unless they would be too many
---@field density? number Gives each piece its mass
---@field preset? "none"|"godot"|"unity"|"unreal"|"blender"|"threejs" The program whose names and defaults to follow
---@field voxel_size? number The edge of the finest layer's voxels; the document's if left out
---@field pivot? "authored"|"bottom-centre"|"centre"|"layer" What becomes the origin: the document's, a point of the model's box, or the top layer's pivot
---@field colour? "atlas"|"palette"|"vertex" A picture of the faces, a texture with a swatch of each colour, or vertex colours
---@field texels? integer Texture pixels along a voxel's edge. With 4 or 8, colours survive an engine's compression
---@field padding? integer The margin that keeps colours from bleeding
---@field texture_size? integer The longest side of a texture, rounded down to a power of two

---Writes Breakable glTF text.
---@param document Document
---@param path string
---@param options? tuff.formats.breakable_gltf.write.options
---@return string[] result
function tuff.formats.breakable_gltf.write(document, path, options) end

---@class tuff.formats.breakable_fbx.write.options
---@field pieces? integer Cutting stops at this many or more, since one cut may give several
---@field seed? integer Another seed gives other cuts
---@field style? "voxel"|"plane" Blocky pieces that can be edited, or sharp cuts for export
---@field size_spread? number How often a smaller piece is cut before the largest
---@field weak_axis? number How surely a piece is cut across its length
---@field plane_jitter? number How far off a piece's centre a cut may lie, as a share of its length
---@field min_fraction? number Pieces under this share of the model's size are not cut. Lower it for more
---@field max_depth? integer Pieces that come from this many cuts are not cut again
---@field joined_by? "corners"|"faces" Voxels are one part if they touch at all, or as in a print only if they share a face
---@field bore_from? Point The cell where a bore enters, before the cutting
---@field bore_to? Point The cell where it leaves
---@field radius? number From the bore's axis to the corners of its entry
---@field sides? integer Of the bore
---@field jaggedness? number How far a side may bite inwards
---@field flare? number The exit is 1 + this times as wide as the entry
---@field shatter? integer The pieces of the plug that a bore removes
---@field interior? "voxels"|"material" What sharp cuts show: the colours of the voxels inside, or one material
---@field interior_colour? Colour Of that material
---@field relief? number How rough sharp cuts look. They still fit
---@field rounding? number How round a piece looks once it has come loose
---@field collider? "auto"|"cells"|"hull"|"box"|"none" Convex cells that fill each piece exactly, one hull or one box around it, or none. With auto, it is cells unless they would be too many
---@field density? number Gives each piece its mass
---@field preset? "none"|"godot"|"unity"|"unreal"|"blender"|"threejs" The program whose names and defaults to follow
---@field voxel_size? number The edge of the finest layer's voxels; the document's if left out
---@field pivot? "authored"|"bottom-centre"|"centre"|"layer" What becomes the origin: the document's, a point of the model's box, or the top layer's pivot
---@field colour? "atlas"|"palette"|"vertex" A picture of the faces, a texture with a swatch of each colour, or vertex colours
---@field texels? integer Texture pixels along a voxel's edge. With 4 or 8, colours survive an engine's compression
---@field padding? integer The margin that keeps colours from bleeding
---@field texture_size? integer The longest side of a texture, rounded down to a power of two

---Writes Breakable FBX.
---@param document Document
---@param path string
---@param options? tuff.formats.breakable_fbx.write.options
---@return string[] result
function tuff.formats.breakable_fbx.write(document, path, options) end

---@class tuff.formats.png_slices.read.options

---Reads Slice stack.
---@param path string
---@param options? tuff.formats.png_slices.read.options
---@return Document result
function tuff.formats.png_slices.read(path, options) end

---@class tuff.formats.png_slices.write.options

---Writes Slice stack.
---@param document Document
---@param path string
---@param options? tuff.formats.png_slices.write.options
---@return string[] result
function tuff.formats.png_slices.write(document, path, options) end

---@class tuff.formats.sprite_sheet.write.options
---@field directions? integer How many views, from the front on towards +X
---@field pitch? number 0 is level and 90 looks straight down
---@field zoom? integer Pixels for one voxel
---@field shading? number How dark a face can get; 0 gives exact colours
---@field padding? integer Around each picture
---@field clip? string The clips to draw, with commas between. Without it, all of them
---@field rate? integer Frames a second. Without it, 10, or one frame a key if a clip only steps
---@field frame_list? boolean For an animation, a JSON list of its frames beside the picture, as Aseprite writes it

---Writes Sprite sheet.
---@param document Document
---@param path string
---@param options? tuff.formats.sprite_sheet.write.options
---@return string[] result
function tuff.formats.sprite_sheet.write(document, path, options) end

---@class tuff.formats.voxlap_vxl.read.options

---Reads Voxlap map.
---@param path string
---@param options? tuff.formats.voxlap_vxl.read.options
---@return Document result
function tuff.formats.voxlap_vxl.read(path, options) end

---@class tuff.formats.voxlap_vxl.write.options
---@field map_size? integer The map's side; the smallest power of two that fits if left out
---@field crop? boolean Cut off what does not fit in the map
---@field buried_colours? "auto"|"none"|"needed"|"all" Of voxels with no air beside them. Needed are those that readers would guess wrongly; auto is none for a generated cave, and needed otherwise

---Writes Voxlap map.
---@param document Document
---@param path string
---@param options? tuff.formats.voxlap_vxl.write.options
---@return string[] result
function tuff.formats.voxlap_vxl.write(document, path, options) end

---@class tuff.formats.aos_vxl.read.options

---Reads Ace of Spades map.
---@param path string
---@param options? tuff.formats.aos_vxl.read.options
---@return Document result
function tuff.formats.aos_vxl.read(path, options) end

---@class tuff.formats.aos_vxl.write.options
---@field crop? boolean Cut off what does not fit in the map
---@field buried_colours? "auto"|"none"|"needed"|"all" Of voxels with no air beside them. Needed are those that readers would guess wrongly; auto is none for a generated cave, and needed otherwise

---Writes Ace of Spades map.
---@param document Document
---@param path string
---@param options? tuff.formats.aos_vxl.write.options
---@return string[] result
function tuff.formats.aos_vxl.write(document, path, options) end

---@class tuff.formats.text.read.options

---Reads Voxel text.
---@param path string
---@param options? tuff.formats.text.read.options
---@return Document result
function tuff.formats.text.read(path, options) end

---@class tuff.formats.text.write.options
---@field up_axis? "y"|"z" The axis that points up; Goxel takes z

---Writes Voxel text.
---@param document Document
---@param path string
---@param options? tuff.formats.text.write.options
---@return string[] result
function tuff.formats.text.write(document, path, options) end
