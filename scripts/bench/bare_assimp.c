/* The peer of loading a mesh: Assimp reads it into triangles, and nothing is done with them. */
#include <assimp/cimport.h>
#include <assimp/postprocess.h>

int main(int argc, char **argv)
{
    return argc == 2 && aiImportFile(argv[1], aiProcess_Triangulate) ? 0 : 2;
}
