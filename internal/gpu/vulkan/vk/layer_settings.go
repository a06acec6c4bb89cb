package vk

import (
	"structs"
	"unsafe"
)

// EXTLayerSettingsExtensionName names VK_EXT_layer_settings, which is bound by hand because Debian 12's registry is
// older than it.
const EXTLayerSettingsExtensionName = "VK_EXT_layer_settings"

type layerSetting struct {
	_           structs.HostLayout
	layer, name *byte
	kind        int32 // 0 is Bool32
	valueCount  uint32
	values      *Bool32
}

type layerSettingsCreateInfo struct {
	_            structs.HostLayout
	sType        StructureType
	next         unsafe.Pointer
	settingCount uint32
	settings     *layerSetting
}

// WithLayerSetting puts a struct that turns on one of a layer's settings in front of a chain.
func WithLayerSetting(next unsafe.Pointer, layer, name string) unsafe.Pointer {
	const structureType = 1000496000
	return unsafe.Pointer(&layerSettingsCreateInfo{
		sType: structureType, next: next, settingCount: 1,
		settings: &layerSetting{layer: CString(layer), name: CString(name), valueCount: 1, values: new(Bool(true))},
	})
}
