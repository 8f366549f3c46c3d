#include "formats/mesh/gltf_pose.h"

#include <assimp/cimport.h>
#include <string.h>

static const float SAME_MATRIX = 1e-4F; /* a tenth of a millimetre, a metre away */

static void add_scaled(struct aiVector3D *sum, struct aiVector3D v, float weight)
{
    *sum = (struct aiVector3D){sum->x + weight * v.x, sum->y + weight * v.y, sum->z + weight * v.z};
}

/* Assimp holds a target as the whole shape, and not as its difference from the base. */
static rc_status blend_targets(const struct aiVector3D **values, rc_arena *arena, const struct aiMesh *mesh,
                               bool of_normals, rc_json weights, rc_error *err)
{
    const struct aiVector3D *base = *values;
    struct aiVector3D *sum;
    RC_ALLOC(sum, arena, mesh->mNumVertices, err);
    *values = memcpy(sum, base, mesh->mNumVertices * sizeof *sum);
    rc_json at = rc_json_first(weights);
    for (unsigned t = 0; t < mesh->mNumAnimMeshes && at.item; t++, at = rc_json_next(at)) {
        const struct aiVector3D *target =
            of_normals ? mesh->mAnimMeshes[t]->mNormals : mesh->mAnimMeshes[t]->mVertices;
        double weight = 0;
        RC_TRY(rc_json_number(&weight, at, -1e6, 1e6, err));
        for (unsigned i = 0; target && weight != 0 && i < mesh->mNumVertices; i++)
            add_scaled(&sum[i],
                       (struct aiVector3D){target[i].x - base[i].x, target[i].y - base[i].y,
                                           target[i].z - base[i].z},
                       (float)weight);
    }
    return RC_OK;
}

rc_status rc_gltf_morph(rc_piece *piece, rc_arena *arena, const struct aiMesh *mesh, rc_json weights,
                        rc_error *err)
{
    if (!weights.item)
        return RC_OK;
    RC_TRY(blend_targets(&piece->positions, arena, mesh, false, weights, err));
    return piece->normals ? blend_targets(&piece->normals, arena, mesh, true, weights, err) : RC_OK;
}

static rc_status blend_joints(rc_piece *piece, rc_arena *arena, const struct aiMesh *mesh,
                              const struct aiMatrix4x4 *joints, rc_json skin, rc_error *err)
{
    struct aiVector3D *positions, *normals;
    float *totals;
    RC_ALLOC(positions, arena, piece->vertex_count, err);
    RC_ALLOC(normals, arena, piece->vertex_count, err);
    RC_ALLOC(totals, arena, piece->vertex_count, err);
    for (unsigned j = 0; j < mesh->mNumBones; j++) {
        struct aiMatrix3x3 turn;
        aiMatrix3FromMatrix4(&turn, &joints[j]);
        const struct aiBone *bone = mesh->mBones[j];
        for (const struct aiVertexWeight *w = bone->mWeights; w < bone->mWeights + bone->mNumWeights; w++) {
            struct aiVector3D position = piece->positions[w->mVertexId];
            struct aiVector3D normal = piece->normals ? piece->normals[w->mVertexId] : (struct aiVector3D){0};
            aiTransformVecByMatrix4(&position, &joints[j]);
            aiTransformVecByMatrix3(&normal, &turn);
            add_scaled(&positions[w->mVertexId], position, w->mWeight);
            add_scaled(&normals[w->mVertexId], normal, w->mWeight);
            totals[w->mVertexId] += w->mWeight;
        }
    }
    for (size_t i = 0; i < piece->vertex_count; i++) {
        if (totals[i] <= 0)
            return rc_json_fail(
                skin, err,
                "is posed, but the weights of \"%s\" are missing or stored as integers; export "
                "the mesh in its rest pose, or with the pose applied",
                piece->name);
        aiVector3DivideByScalar(&positions[i], totals[i]);
    }
    piece->positions = positions;
    piece->normals = normals;
    aiIdentityMatrix4(&piece->transform);
    return RC_OK;
}

rc_status rc_gltf_skin(rc_piece *piece, rc_arena *arena, const struct aiMesh *mesh, rc_json skin,
                       const rc_gltf_place *places, rc_error *err)
{
    struct aiMatrix4x4 *joints;
    RC_ALLOC(joints, arena, mesh->mNumBones, err);
    bool is_rigid = true;
    unsigned j = 0;
    RC_JSON_EACH (joint, rc_json_at(skin, "joints")) {
        const rc_gltf_place *place = &places[joint.item->valueint];
        if (!place->node)
            return rc_json_fail(joint, err, "is not in the scene; export the mesh with its armature");
        joints[j] = place->transform;
        if (rc_json_at(skin, "inverseBindMatrices").item)
            aiMultiplyMatrix4(&joints[j], &mesh->mBones[j]->mOffsetMatrix);
        is_rigid &= aiMatrix4AreEqualEpsilon(&joints[j++], &joints[0], SAME_MATRIX) != 0;
    }
    piece->transform = joints[0];
    return is_rigid ? RC_OK : blend_joints(piece, arena, mesh, joints, skin, err);
}
