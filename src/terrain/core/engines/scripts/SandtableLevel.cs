// Builds the Sandtable level that a build.json describes. All of its numbers are in Unity's axes and units.
using System;
using System.IO;
using UnityEditor;
using UnityEngine;

public static class SandtableLevel
{
    [Serializable] public class Ground { public int resolution; public float[] position, size; public int[] levelCells; }
    [Serializable] public class Layer { public string id, name, texture, weights; public float[] tileSize; }
    [Serializable] public class Copies { public string name, file; public string[] names; public float[] transforms; }
    [Serializable] public class Marker { public string name, kind; public float[] position, rotation, route; public float fovDegrees; }
    [Serializable] public class Sun { public float[] rotation, colour, ambient; public float intensity; }
    [Serializable] public class Fog { public string mode; public float[] colour; public float start, end, density; }

    [Serializable]
    public class Level
    {
        public string name;
        public Ground terrain;
        public Layer[] materials;
        public Copies[] meshes;
        public Marker[] markers;
        public Sun sun;
        public Fog fog;
    }

    const string Command = "Assets/Build Sandtable Level";

    [MenuItem(Command, true)]
    static bool CanBuild() => Path.GetFileName(AssetDatabase.GetAssetPath(Selection.activeObject)) == "build.json";

    [MenuItem(Command)]
    static void Build()
    {
        string path = AssetDatabase.GetAssetPath(Selection.activeObject);
        string folder = path.Substring(0, path.LastIndexOf('/') + 1);
        Level level = JsonUtility.FromJson<Level>(File.ReadAllText(path));
        Transform root = Add(null, level.name);
        Undo.RegisterCreatedObjectUndo(root.gameObject, "Build Sandtable Level");
        BuildTerrain(root, folder, level.terrain, level.materials);
        foreach (Copies copies in level.meshes) BuildCopies(root, folder, copies);
        foreach (Marker marker in level.markers) BuildMarker(root, marker);
        BuildLight(root, level.sun, level.fog);
        AssetDatabase.SaveAssets();
    }

    static Vector3 VectorAt(float[] numbers, int at) => new Vector3(numbers[at], numbers[at + 1], numbers[at + 2]);

    static Quaternion RotationAt(float[] numbers, int at) =>
        new Quaternion(numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]);

    static Color ColourOf(float[] parts) => new Color(parts[0], parts[1], parts[2]);

    static Transform Add(Transform parent, string name)
    {
        Transform added = new GameObject(name).transform;
        added.SetParent(parent, false);
        return added;
    }

    // An earlier build's assets may have been edited since, so they are left as they are.
    static void Save(UnityEngine.Object asset, string path) =>
        AssetDatabase.CreateAsset(asset, AssetDatabase.GenerateUniqueAssetPath(path));

    static void BuildTerrain(Transform root, string folder, Ground ground, Layer[] layers)
    {
        int side = ground.resolution;
        var data = new TerrainData { heightmapResolution = side, alphamapResolution = side - 1 };
        data.size = VectorAt(ground.size, 0);
        // Its splat maps are kept only if it is an asset by the time they are made.
        Save(data, folder + "Terrain.asset");

        byte[] raw = File.ReadAllBytes(folder + "heightmap.raw");
        var heights = new float[side, side];
        for (int index = 0; index < side * side; index++)
            heights[index / side, index % side] = (raw[2 * index] + 256 * raw[2 * index + 1]) / 65536f;
        data.SetHeights(0, 0, heights);

        // A terrain is square, so whatever it has beyond the level becomes a hole.
        var isSolid = new bool[side - 1, side - 1];
        for (int z = 0; z < ground.levelCells[1]; z++)
            for (int x = 0; x < ground.levelCells[0]; x++) isSolid[z, x] = true;
        data.SetHoles(0, 0, isSolid);

        data.terrainLayers = Array.ConvertAll(layers, layer =>
        {
            var made = new TerrainLayer();
            made.diffuseTexture = AssetDatabase.LoadAssetAtPath<Texture2D>(folder + layer.texture);
            made.tileSize = new Vector2(layer.tileSize[0], layer.tileSize[1]);
            Save(made, folder + "textures/" + layer.id + ".terrainlayer");
            return made;
        });
        Paint(data, ReadPixels(folder + layers[0].weights), ReadPixels(folder + layers[4].weights));

        Transform terrain = Terrain.CreateTerrainGameObject(data).transform;
        terrain.SetParent(root, false);
        terrain.localPosition = VectorAt(ground.position, 0);
    }

    // The bottom row comes first, which is the south. The file is read itself, since an import may compress it.
    static Color32[] ReadPixels(string path)
    {
        var picture = new Texture2D(2, 2, TextureFormat.RGBA32, false, true);
        picture.LoadImage(File.ReadAllBytes(path));
        Color32[] pixels = picture.GetPixels32();
        UnityEngine.Object.DestroyImmediate(picture);
        return pixels;
    }

    static void Paint(TerrainData data, Color32[] firstFour, Color32[] lastFour)
    {
        int side = data.alphamapResolution;
        var weights = new float[side, side, 8];
        for (int index = 0; index < side * side; index++)
        {
            Color first = firstFour[index];
            Color last = lastFour[index];
            for (int channel = 0; channel < 4; channel++)
            {
                weights[index / side, index % side, channel] = first[channel];
                weights[index / side, index % side, channel + 4] = last[channel];
            }
        }
        data.SetAlphamaps(0, 0, weights);
    }

    static void BuildCopies(Transform root, string folder, Copies copies)
    {
        var model = AssetDatabase.LoadAssetAtPath<GameObject>(folder + copies.file);
        if (model == null)
        {
            Debug.LogError(copies.file + " was not imported. Add the package com.unity.cloud.gltfast, and build again.");
            return;
        }
        Transform group = Add(root, copies.name);
        for (int index = 0; index < copies.names.Length; index++)
        {
            Transform copy = ((GameObject)PrefabUtility.InstantiatePrefab(model, group)).transform;
            copy.name = copies.names[index];
            copy.localPosition = VectorAt(copies.transforms, 10 * index);
            copy.localRotation = RotationAt(copies.transforms, 10 * index + 3);
            copy.localScale = VectorAt(copies.transforms, 10 * index + 7);
        }
    }

    static void BuildMarker(Transform root, Marker marker)
    {
        Transform added = Add(root, marker.name);
        added.SetPositionAndRotation(VectorAt(marker.position, 0), RotationAt(marker.rotation, 0));
        for (int at = 0; at < marker.route.Length; at += 3)
            Add(added, "Route " + (at / 3 + 1)).position = VectorAt(marker.route, at);
        if (marker.kind != "camera") return;
        Camera camera = added.gameObject.AddComponent<Camera>();
        camera.fieldOfView = marker.fovDegrees;
        camera.enabled = false;
    }

    static void BuildLight(Transform root, Sun sun, Fog fog)
    {
        Light light = Add(root, "Sun").gameObject.AddComponent<Light>();
        light.type = LightType.Directional;
        light.shadows = LightShadows.Soft;
        light.color = ColourOf(sun.colour);
        light.intensity = sun.intensity;
        light.transform.rotation = RotationAt(sun.rotation, 0);
        RenderSettings.sun = light;
        RenderSettings.ambientMode = UnityEngine.Rendering.AmbientMode.Flat;
        RenderSettings.ambientLight = ColourOf(sun.ambient);
        RenderSettings.fog = fog.mode != "";
        if (!RenderSettings.fog) return;
        RenderSettings.fogMode = (FogMode)Enum.Parse(typeof(FogMode), fog.mode);
        RenderSettings.fogColor = ColourOf(fog.colour);
        RenderSettings.fogStartDistance = fog.start;
        RenderSettings.fogEndDistance = fog.end;
        RenderSettings.fogDensity = fog.density;
    }
}
